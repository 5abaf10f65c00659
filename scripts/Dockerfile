# The programs with all the tools that marking needs. docs/grading.md shows its use.
FROM rust
RUN apt-get update && apt-get install -y --no-install-recommends default-jdk-headless g++ python3
COPY Cargo.toml Cargo.lock /source/
COPY crates /source/crates
COPY tests /source/tests
RUN cargo build --release --locked --workspace --bins --manifest-path /source/Cargo.toml
ENV PATH=/source/target/release:$PATH
