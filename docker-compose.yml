# `docker compose up` serves the Agora on 127.0.0.1:50051.
#
# A scenario of your own, saved in a folder of its own in the volume:
#   AGORA_SCENARIO=./my-town AGORA_DATA=/data/my-town docker compose up
# Only regions that dial in:
#   AGORA_EMBEDDED=false docker compose up

services:
  agora:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    command: [serve, /scenario]
    environment:
      AGORA_DATA: ${AGORA_DATA-/data}
      AGORA_EMBEDDED: ${AGORA_EMBEDDED:-true}
      AGORA_SEED: ${AGORA_SEED:-1}
      AGORA_SPEED: ${AGORA_SPEED:-1}
      AGORA_VISITOR_DAYS: ${AGORA_VISITOR_DAYS:-30}
    # The API has no authentication, so only this machine may reach it.
    ports:
      - 127.0.0.1:50051:50051
    volumes:
      - type: bind
        source: ${AGORA_SCENARIO:-./scenarios/agora}
        target: /scenario
        read_only: true
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped

volumes:
  data:
