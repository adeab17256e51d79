# What the checks install: the required values, and every optional part.
image: { repository: registry.example.org/nightjar-server, tag: first }
publicHost: games.example.org
allowOrigins: ["https://example.org"]
ingress: { enabled: true, host: web.example.org, className: traefik, tlsSecret: web-certificate }
serviceMonitor: { enabled: true, labels: { release: prometheus } }
