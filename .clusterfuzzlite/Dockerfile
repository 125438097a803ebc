FROM gcr.io/oss-fuzz-base/base-builder
COPY . $SRC/twinsolve
WORKDIR $SRC/twinsolve
COPY .clusterfuzzlite/build.sh $SRC/
