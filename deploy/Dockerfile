# The service, with the bundled scenarios. Build from the checkout's root:
#
#   docker build -f deploy/Dockerfile -t agora .

ARG BASE=debian:12-slim

FROM ${BASE} AS build
COPY deploy/packages.txt /tmp/
RUN apt-get update && \
    xargs -a /tmp/packages.txt apt-get install -y --no-install-recommends
WORKDIR /src
COPY . .
RUN cmake -B build -G Ninja -DAGORA_TESTS=OFF && \
    cmake --build build --target agora --parallel "$(nproc)" && \
    cmake --install build --prefix /staged --strip
# The packages that hold the shared libraries which the program loads.
RUN ldd build/agora | awk '/=>/ { sub(".*/", "*/", $3); print $3 }' | \
    xargs dpkg --search | cut -d: -f1 | sort -u >/tmp/runtime-packages.txt

FROM ${BASE}
COPY --from=build /tmp/runtime-packages.txt /tmp/
RUN apt-get update && \
    xargs -a /tmp/runtime-packages.txt \
      apt-get install -y --no-install-recommends && \
    apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages.txt && \
    useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin agora
# A new volume takes its owner from the folder that it is mounted on.
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /staged /usr/local

USER 10001:10001
# So that `scenarios/agora` means what it does in a checkout.
WORKDIR /usr/local/share/agora
# Every address of the container. Who can reach it depends on how the port is
# published.
ENV AGORA_GRPC=0.0.0.0:50051
EXPOSE 50051
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s \
  CMD ["agora", "health"]
ENTRYPOINT ["agora"]
CMD ["serve", "scenarios/agora", "--embedded"]
