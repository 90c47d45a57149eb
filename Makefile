# Meson is the build. These targets install what is missing, set up a build folder and call it.
BUILD ?= build
PREFIX ?= /usr/local
MESON_FLAGS ?=

.PHONY: all demo test lint format clean

all: $(BUILD)/build.ninja
	meson compile -C $(BUILD)

$(BUILD)/build.ninja:
	tools/require build
	meson setup $(BUILD) $(MESON_FLAGS)

demo: all
	$(BUILD)/refract examples/sprite.hlsl

test: $(BUILD)/build.ninja node_modules/.package-lock.json
	tools/require test
	tools/require-vulkan-driver
	meson configure $(BUILD) -Dtests=true
	meson test -C $(BUILD) --verbose --num-processes 1

lint: all node_modules/.package-lock.json
	tools/require lint
	tools/lint $(BUILD)

format: node_modules/.package-lock.json
	tools/require lint
	git ls-files '*.cpp' '*.c' '*.h' | xargs clang-format-19 -i
	npx biome check --write

node_modules/.package-lock.json: package-lock.json
	tools/require node
	npm ci --ignore-scripts --no-audit --no-fund

clean:
	rm -rf $(BUILD)
