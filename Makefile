# Meson is the build. These targets install what is missing, set up a build folder and call it.
BUILD ?= build
PREFIX ?= /usr/local
MESON_FLAGS ?=
# Optional shaders from outside the project, for `conformance` and `bench`.
CORPUS ?= ../shared/corpus
SUITE ?= $(CORPUS)/render
# A folder that holds the code bases which $(CORPUS)/engines.jsonl lists.
ENGINES ?=
FUZZ_SECONDS ?= 1800
RUN_LIST = REFRACT=$(BUILD)/refract node tests/conformance_list.mjs

.PHONY: all demo install dist windows wasm npm playground test test-packages conformance fuzz fuzz-planted fuzz-text test-threads bench lint format docs clean

# Stripping also rewrites the file in one piece, and Linux starts that faster than what a linker leaves.
# Any other build folder keeps its symbols.
all: $(BUILD)/build.ninja
	meson compile -C $(BUILD)
ifeq ($(BUILD),build)
	strip -o build/refract.stripped build/refract && mv build/refract.stripped build/refract
endif

$(BUILD)/build.ninja:
	tools/require build
	meson setup $(BUILD) $(MESON_FLAGS)

demo: all
	$(BUILD)/refract examples/sprite.hlsl

install: $(BUILD)/build.ninja
	tools/require install
	meson configure $(BUILD) -Dpackaging=true --prefix $(abspath $(PREFIX)) --libdir lib
	meson install -C $(BUILD) --strip

dist: all
	packaging/make-archive $(BUILD)

build-wasm/build.ninja:
	tools/require build wasm
	meson setup build-wasm --cross-file web/wasm/cross.ini --buildtype=minsize -Db_ndebug=true $(MESON_FLAGS)

wasm: build-wasm/build.ninja
	meson compile -C build-wasm
	cp build-wasm/web/wasm/refract.wasm web/

build-windows/build.ninja:
	tools/require build windows
	meson setup build-windows --cross-file packaging/mingw.ini $(MESON_FLAGS)

windows: build-windows/build.ninja
	meson compile -C build-windows
	x86_64-w64-mingw32-strip build-windows/refract.exe

npm: wasm
	tools/require node
	npm pack ./web --pack-destination build-wasm

playground: wasm node_modules/.package-lock.json
	npx vite build web/playground
	npx vite preview web/playground

test: $(BUILD)/build.ninja node_modules/.package-lock.json
	tools/require test
	tools/require-vulkan-driver
	meson configure $(BUILD) -Dtests=true
	meson test -C $(BUILD) --verbose --num-processes 1

test-threads:
	tools/require build clang test
	test -d build-threads || CXX=clang++-19 meson setup build-threads --buildtype=plain -Dtests=true \
	  -Db_sanitize=thread -Db_lundef=false
	meson compile -C build-threads refract:executable unit-tests
	TSAN_OPTIONS=halt_on_error=1 build-threads/tests/unit-tests -t api
	TSAN_OPTIONS=halt_on_error=1 REFRACT=build-threads/refract node --test --test-name-pattern=variant tests/command_line.test.mjs

test-packages: dist windows npm node_modules/.package-lock.json
	tools/require test packages
	npx vite build web/playground
	REFRACT=$(BUILD)/refract node --test --test-reporter=spec tests/packages/*.mjs

fuzz: all node_modules/.package-lock.json
	tools/require test
	tools/require-vulkan-driver
	REFRACT=$(BUILD)/refract node tests/numbers.mjs --count 1000000
	REFRACT=$(BUILD)/refract node tests/random.mjs --count 2000 --target glsl --on interpreter --on mesa
	REFRACT=$(BUILD)/refract node tests/random.mjs --count 2000 --target msl --on interpreter --on stand-in
	REFRACT=$(BUILD)/refract node tests/random.mjs --count 2000 --target wgsl --on naga
	REFRACT=$(BUILD)/refract node tests/random.mjs --count 20000 --target wgsl --on interpreter --on tint

fuzz-planted: node_modules/.package-lock.json
	tools/require build
	node tests/planted.mjs build-planted $(MESON_FLAGS)

conformance: all node_modules/.package-lock.json
	tools/require test
	tools/require-vulkan-driver
	REFRACT=$(BUILD)/refract node tests/conformance.mjs $(SUITE)
	REFRACT=$(BUILD)/refract node tests/conformance_pipelines.mjs $(CORPUS)/compile/cases.jsonl
	$(RUN_LIST) $(CORPUS)/traps/cases.jsonl --target glsl-450 --on mesa
	$(RUN_LIST) $(CORPUS)/run/cases.jsonl --target glsl-450 --on mesa --with core --need 95
	$(RUN_LIST) $(CORPUS)/compile/cases.jsonl --target msl --without beyond --need 95
	$(RUN_LIST) $(CORPUS)/traps/cases.jsonl --target msl
	$(RUN_LIST) $(CORPUS)/run/cases.jsonl --target msl --with core,lowered --need 95
	$(RUN_LIST) $(CORPUS)/compile/cases.jsonl --on reader --with core
	for target in wgsl glsl-450 msl; do \
	  $(RUN_LIST) $(CORPUS)/traps/cases.jsonl --on interpreter --target $$target && \
	  $(RUN_LIST) $(CORPUS)/run/cases.jsonl --on interpreter --target $$target --with core,lowered --need 95 || exit; \
	done
	$(RUN_LIST) $(CORPUS)/traps/cases.jsonl --flags=-O2
	$(RUN_LIST) $(CORPUS)/run/cases.jsonl --flags=-O2 --with core --need 99

bench: $(BUILD)/build.ninja wasm node_modules/.package-lock.json
	tools/require node bench
	tools/require-vulkan-driver
	meson configure $(BUILD) -Dbench=true
	$(MAKE) all
	$(BUILD)/bench/phases examples/*.hlsl
	$(BUILD)/bench/in-process examples/sprite.hlsl VSMain vs
	node bench/processes.mjs $(BUILD) $(wildcard $(CORPUS)) $(ENGINES)
	node bench/growth.mjs $(BUILD)
	node bench/width.mjs $(BUILD)
	REFRACT=$(BUILD)/refract node bench/sizes.mjs $(wildcard $(CORPUS))
	REFRACT=$(BUILD)/refract node bench/kernels.mjs

fuzz-text: node_modules/.package-lock.json
	tools/require build clang test
	tools/require-vulkan-driver
	test -d build-fuzz || CXX=clang++-19 meson setup build-fuzz --buildtype=plain -Dfuzz=true -Db_ndebug=false \
	  -Db_sanitize=address,undefined -Db_lundef=false -Dcpp_args='-O1 -fsanitize=fuzzer-no-link -fno-sanitize-recover=all'
	meson compile -C build-fuzz
	tests/fuzz/run build-fuzz $(FUZZ_SECONDS)
	REFRACT=build-fuzz/refract node tests/fuzz/validate.mjs build-fuzz

lint: all node_modules/.package-lock.json
	tools/require lint test bench
	tools/lint $(BUILD)

docs: all
	tools/require node
	REFRACT=$(BUILD)/refract REWRITE_DOCS=1 node --test tests/docs.test.mjs

format: node_modules/.package-lock.json
	tools/require lint
	git ls-files '*.cpp' '*.c' '*.h' '*.hpp' | xargs clang-format-19 -i
	npx biome check --write

node_modules/.package-lock.json: package-lock.json
	tools/require node
	npm ci --ignore-scripts --no-audit --no-fund

clean:
	rm -rf $(BUILD) build-fuzz build-planted build-threads build-wasm build-windows web/refract.wasm
