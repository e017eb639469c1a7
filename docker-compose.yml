# `docker compose up` serves the Agora, with its page on 127.0.0.1:8080 and its
# API on 127.0.0.1:50051. Settings go in a file named .env: docs/docker.md has
# them, and the commands that use the other services.

x-programs: &programs
  build:
    context: .
    dockerfile: deploy/Dockerfile
  # A relative path means what it does outside.
  working_dir: /work
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-dotnet: &dotnet
  build:
    context: .
    dockerfile: deploy/Dockerfile.dotnet
  security_opt: [no-new-privileges:true]

x-simulator-folder: &simulator-folder
  type: bind
  source: ${OPENSIM_BIN:-~/opensim/bin}
  target: /opensim/bin

services:
  agora:
    <<: *programs
    command: [serve, /scenario]
    environment:
      AGORA_DATA: ${AGORA_DATA-/data}
      AGORA_EMBEDDED: ${AGORA_EMBEDDED:-true}
      AGORA_PUSH_TO: ${AGORA_PUSH_TO-host.docker.internal}
      AGORA_UNIT_HTTP: 0.0.0.0:8051
      # These are passed on if they are set.
      AGORA_DIRECTOR_TOKEN:
      AGORA_EMBEDDING_MODEL:
      AGORA_EMBEDDING_URL:
      AGORA_LIBRARY:
      AGORA_LOG_FORMAT:
      AGORA_LOG_LEVEL:
      AGORA_MAX_RATE:
      AGORA_MIND_TOKEN:
      AGORA_MODEL:
      AGORA_MODEL_CALLS:
      AGORA_MODEL_KEY:
      AGORA_MODEL_SECONDS:
      AGORA_MODEL_URL:
      AGORA_NO_SAVE:
      AGORA_PUSH_ALLOW:
      AGORA_READER_TOKEN:
      AGORA_REGION_SCENARIO:
      AGORA_REGION_TOKEN:
      AGORA_SEED:
      AGORA_SPEED:
      AGORA_TLS_CERT:
      AGORA_TLS_KEY:
      AGORA_VISITOR_DAYS:
      AGORA_VISITOR_TOKEN:
      AGORA_WATCH:
    ports:
      - ${AGORA_BIND:-127.0.0.1}:50051:50051
      - ${AGORA_BIND:-127.0.0.1}:8080:8080
      - ${AGORA_UNIT_BIND:-127.0.0.1}:8051:8051
    extra_hosts: [host.docker.internal:host-gateway]
    volumes:
      - type: bind
        source: ${AGORA_SCENARIO:-./scenarios/agora}
        target: /scenario
        read_only: true
      - .:/work:ro
      - data:/data
    logging:
      driver: local
    restart: unless-stopped

  # docker compose run --rm cli check my-town
  cli:
    <<: *programs
    profiles: [tools]
    entrypoint: [as-owner, /work, agora]
    command: [--help]
    user: root
    cap_add: [SETGID, SETUID]
    network_mode: none
    volumes: [.:/work]

  # docker compose run --rm prolog my-mind.pl --agent Myrto
  prolog:
    <<: *programs
    profiles: [tools]
    # A student's program runs as nobody, who cannot read the other tokens or
    # what visitors have said.
    entrypoint:
      - sh
      - -c
      - >-
        AGORA_MIND_TOKEN=$$(as-owner /data agora token mind)
        exec setpriv --reuid 65534 --regid 65534 --clear-groups agora-prolog "$$@"
      - agora-prolog
    command: [--help]
    user: root
    cap_add: [SETGID, SETUID]
    environment:
      AGORA_DATA: ${AGORA_DATA-/data}
      AGORA_GRPC: 127.0.0.1:50051
      AGORA_MIND_TOKEN:
      AGORA_TLS_CERT:
    network_mode: service:agora
    depends_on:
      agora:
        condition: service_healthy
    volumes: [.:/work:ro, data:/data:ro]

  # docker compose run --rm module
  module:
    <<: *dotnet
    profiles: [tools]
    command: [pack, /work]
    network_mode: none
    volumes:
      - <<: *simulator-folder
        read_only: true
      - .:/work

  # docker compose --profile opensim up
  opensim:
    <<: *dotnet
    profiles: [opensim]
    command: [run]
    environment:
      AGORA_DATA: ${AGORA_DATA-/data}
      AGORA_REGION_TOKEN:
      AGORA_SERVICE: ${AGORA_SERVICE:-agora:50051}
    ports:
      - ${OPENSIM_BIND:-127.0.0.1}:9000:9000
      - ${OPENSIM_BIND:-127.0.0.1}:9000-9015:9000-9015/udp
    volumes:
      - *simulator-folder
      - data:/data:ro
    extra_hosts: [host.docker.internal:host-gateway]
    depends_on:
      agora:
        condition: service_healthy
    # For its console: docker compose attach opensim
    stdin_open: true
    tty: true
    # On SIGTERM the simulator exits without saving what was recently built.
    stop_signal: SIGINT
    stop_grace_period: 2m
    logging:
      driver: local
    restart: unless-stopped

volumes:
  data:
