# docker compose -f games/server/deploy/compose.yaml up --build --detach
services:
  nightjar:
    image: ${NIGHTJAR_IMAGE:-localhost/nightjar-server}
    build:
      context: ../../..
      dockerfile: games/server/deploy/Dockerfile
    command: ["--rooms", "3", "--players", "8", "--key", "/data/key.pem", "--drain-s", "600", "--quic-per-address", "16"]
    # Longer than --drain-s, after which the server stops by itself.
    stop_grace_period: 630s
    volumes:
      # The key is in every invite, so it must outlive the container.
      - data:/data
      # To serve a project of your own, and reload it as it changes, add
      # "--project", "/project" to the command, and this:
      # - /srv/my-project:/project:ro
    ports:
      # Loopback only: WebSocket comes in through nginx.
      - "127.0.0.1:4000:4000"
      # QUIC comes straight in, on the number of nginx's port.
      - "443:4000/udp"
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: "10m", max-file: "3" }
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
