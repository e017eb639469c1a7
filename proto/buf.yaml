version: v2
lint:
  use:
    - STANDARD
    - COMMENT_SERVICE
    - COMMENT_RPC
    - COMMENT_MESSAGE
    - COMMENT_ENUM
  except:
    # Short names keep grpcurl lines short: agora.v1.Inspector/GetAgent.
    - SERVICE_SUFFIX
breaking:
  use:
    - FILE
