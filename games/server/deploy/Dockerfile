# Build from the repository's root:
#     docker build -f games/server/deploy/Dockerfile -t nightjar-server .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package nightjar-server

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/nightjar-server /usr/local/bin/
USER 65534:65534
EXPOSE 4000
HEALTHCHECK --interval=30s --timeout=3s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:4000/healthz"]
# Every interface of the container: what the host exposes is for `ports` to say.
ENTRYPOINT ["nightjar-server", "--listen", "0.0.0.0:4000"]
