FROM eclipse-temurin:17-jdk AS build
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./mvnw -q -B -Dquick -Dmaven.test.skip package

FROM eclipse-temurin:17-jre
RUN useradd --system laurel && install -d -o laurel /data
COPY --from=build /build/src/target/lib /opt/laurel/lib
COPY --from=build /build/src/target/laurel.jar /opt/laurel/
USER laurel
WORKDIR /data
# Half, because RocksDB's memory lies outside the heap.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+UseParallelGC", "-XX:FreqInlineSize=100", "-XX:InlineSmallCode=1000", "-jar", "/opt/laurel/laurel.jar"]
