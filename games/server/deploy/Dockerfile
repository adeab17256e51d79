# Build from the repository's root:
#     docker build -f games/server/deploy/Dockerfile -t nightjar-server .

# scripts/server-image chooses `prebuilt`, and gives the programs as the context.
ARG PROGRAMS=compiled

FROM --platform=$BUILDPLATFORM docker.io/library/rust:1.95-slim-bookworm AS compiled
ARG TARGETARCH
WORKDIR /source
COPY . .
RUN scripts/server-programs /programs "$TARGETARCH"

FROM scratch AS prebuilt
COPY . /programs

FROM $PROGRAMS AS programs

FROM scratch
ARG TARGETARCH
COPY --from=programs /programs/$TARGETARCH/nightjar-server /nightjar-server
COPY --from=programs /programs/$TARGETARCH/licenses /licenses
# A new volume takes this folder's owner, so the server can write its key there.
COPY --from=programs --chown=65534:65534 /programs/$TARGETARCH/data /data
USER 65534:65534
EXPOSE 4000/tcp 4000/udp
HEALTHCHECK --interval=5s --timeout=3s CMD ["/nightjar-server", "--probe"]
# Every interface of the container: what the host exposes is for `ports` to say.
ENTRYPOINT ["/nightjar-server", "--listen", "0.0.0.0:4000"]
