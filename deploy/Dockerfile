# The programs, with the bundled scenarios. Build from the checkout's root:
#
#   docker build -f deploy/Dockerfile -t agora .

ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY deploy/packages.txt /tmp/
RUN apt-get update && xargs -a /tmp/packages.txt \
    apt-get install -y --no-install-recommends ccache
WORKDIR /src
COPY . .
# The cache outlasts a build, so that the next compiles only what has changed.
RUN --mount=type=cache,target=/ccache \
    export CCACHE_DIR=/ccache && \
    cmake -B build -G Ninja -DAGORA_TESTS=OFF \
      -DCMAKE_CXX_COMPILER_LAUNCHER=ccache && \
    cmake --build build --target package --parallel "$(nproc)" && \
    mkdir /package && cp build/*.deb /package/

FROM ${BASE}
RUN --mount=from=build,source=/package,target=/package \
    apt-get update && \
    apt-get install -y --no-install-recommends /package/*.deb && \
    apt-get clean && rm -rf /var/lib/apt/lists/* && \
    useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin agora
# A new volume takes its owner from the folder that it is mounted on.
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY deploy/as-owner.sh /usr/local/bin/as-owner

USER 10001:10001
# Every address of the container, so the service makes tokens in /data. Who can
# reach it depends on how the ports are published.
ENV AGORA_DATA=/data AGORA_GRPC=0.0.0.0:50051 AGORA_HTTP=0.0.0.0:8080
EXPOSE 50051 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s \
  CMD ["agora", "health"]
ENTRYPOINT ["agora"]
CMD ["serve", "scenarios/agora", "--embedded"]
