# After `make install PREFIX=...`: cmake -B build -DCMAKE_PREFIX_PATH=... && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(example C CXX)
find_package(Refract 0.1 REQUIRED)

# Compiling at run time.
add_executable(embed ../embed/embed.c)
target_link_libraries(embed Refract::static)

# Compiling at build time, to shaders/sprite.wgsl and shaders/sprite.json.
refract_add_shaders(embed SOURCES ../sprite.hlsl OUTPUT_DIRECTORY shaders FLAGS -WX)
