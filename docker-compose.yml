# `docker compose up` serves the Agora on 127.0.0.1:50051.
#
#   AGORA_SCENARIO=./my-town docker compose up    a scenario of your own
#   AGORA_EMBEDDED=false docker compose up        only regions that dial in

services:
  agora:
    build:
      context: .
      dockerfile: deploy/Dockerfile
    command: [serve, /scenario]
    environment:
      AGORA_EMBEDDED: ${AGORA_EMBEDDED:-true}
      AGORA_SEED: ${AGORA_SEED:-1}
      AGORA_SPEED: ${AGORA_SPEED:-1}
    # The API has no authentication, so only this machine may reach it.
    ports:
      - 127.0.0.1:50051:50051
    volumes:
      - type: bind
        source: ${AGORA_SCENARIO:-./scenarios/agora}
        target: /scenario
        read_only: true
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped
