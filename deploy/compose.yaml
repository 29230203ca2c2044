name: dishbot

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Holds the token. Copy settings.example to .env, which git ignores.
    env_file: .env
    volumes:
      - data:/data
      - ./sources:/sources:ro
    # For the map and the webhook, behind an HTTPS proxy on this host:
    # ports:
    #   - 127.0.0.1:8080:8080
    #   - 127.0.0.1:8443:8443
    restart: unless-stopped
    init: true
    # The bot takes up to 20 s to send the replies in hand.
    stop_grace_period: 40s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
