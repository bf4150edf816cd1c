# Coder's image, able to build Pulumi templates in Python, TypeScript and Rust. From the root of the checkout:
#
#   make static
#   docker build -f deploy/Dockerfile --build-arg CODER_VERSION=<your server's tag> -t coder-pulumi dist

ARG CODER_VERSION=latest
FROM ghcr.io/coder/coder:${CODER_VERSION}

ARG PULUMI_VERSION=3.277.0
ARG TARGETARCH

USER 0:0

# Leave out the lines of the languages that your templates do not use.
RUN apk add --no-cache \
      python3 py3-pip \
      nodejs npm \
      cargo build-base

# Only the CLI: pulumi-coder is the language host.
RUN set -eu; \
    arch=$([ "${TARGETARCH:-amd64}" = amd64 ] && echo x64 || echo "$TARGETARCH"); \
    archive="pulumi-v${PULUMI_VERSION}-linux-${arch}.tar.gz"; \
    release="https://github.com/pulumi/pulumi/releases/download/v${PULUMI_VERSION}"; \
    cd "$(mktemp -d)"; \
    curl -fsSLO "${release}/${archive}"; \
    curl -fsSL "${release}/pulumi-${PULUMI_VERSION}-checksums.txt" | grep " ${archive}\$" | sha256sum -c -; \
    tar -xzf "$archive" -C /usr/local/bin --strip-components 1 pulumi/pulumi; \
    rm -r "$PWD"

COPY pulumi-coder pulumi-coder-entrypoint /usr/local/bin/

# The image's own Terraform stays in /usr/local/bin, later on PATH, and goes on building Terraform templates.
ENV PATH=/usr/local/lib/pulumi-coder:${PATH} \
    PULUMI_CODER_HOME=/var/cache/pulumi-coder
RUN pulumi-coder install --terraform /usr/local/lib/pulumi-coder \
    && install -d -o 1000 -g 1000 "$PULUMI_CODER_HOME"

USER 1000:1000
VOLUME /var/cache/pulumi-coder
ENTRYPOINT ["pulumi-coder-entrypoint", "server"]
