# docker compose -f games/server/deploy/compose.yaml up --build --detach
services:
  nightjar:
    build:
      context: ../../..
      dockerfile: games/server/deploy/Dockerfile
    command: ["--rooms", "3", "--players", "8"]
    # To serve a project of your own, and reload it as it changes, add
    # "--project", "/project" to the command, and this:
    # volumes: ["/srv/my-project:/project:ro"]
    ports:
      # Loopback only: players come in through nginx.
      - "127.0.0.1:4000:4000"
    restart: unless-stopped
    logging:
      driver: json-file
      options: { max-size: "10m", max-file: "3" }
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
