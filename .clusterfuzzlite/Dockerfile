FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends libcadical-dev libcsmith-dev \
    libglib2.0-dev libgmp-dev libjansson-dev libnewlib-dev libz3-dev llvm-19 llvm-19-dev \
    libseccomp-dev ninja-build pkg-config
ENV LLVM_DIR=/usr/lib/llvm-19/lib/cmake/llvm
COPY . $SRC/backstop
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/backstop
