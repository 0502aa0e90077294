# A thin front on CMakePresets.json. Each target first installs the packages that it lacks.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SECONDS = 600
PREFIX ?= /usr/local
EXAMPLE = examples/ducks

.PHONY: all install deb run test test-editor test-install sanitize threads fuzz soak bench lint format reference clean
.NOTPARALLEL:

all:
	@scripts/packages build
	cmake --preset release --log-level=WARNING
	cmake --build --preset release -j $(JOBS) --target keel-all

install: all
	DESTDIR="$(DESTDIR)" cmake --install build --prefix "$(PREFIX)"
	@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || /sbin/ldconfig

deb: all
	@scripts/packages deb
	cd build && cpack

run: all
ifeq ($(DISPLAY)$(WAYLAND_DISPLAY),)
	build/bin/keel run $(EXAMPLE) --input $(EXAMPLE)/stroll.yaml --ticks 400 --headless \
		--screenshot build/ducks.png
	@echo "There is no display, so the picture is in $(CURDIR)/build/ducks.png"
else
	build/bin/keel run $(EXAMPLE)
endif

test: PRESET = release
sanitize: PRESET = sanitize
test sanitize:
	@scripts/packages build test
	cmake --preset $(PRESET) --log-level=WARNING
	cmake --build --preset $(PRESET) -j $(JOBS)
	ctest --preset $(PRESET) -j $(JOBS)

test-editor: all
	@scripts/packages browser
	scripts/node-packages
	node --test --test-concurrency=1 tests/page/*.test.js

test-install: all
	@scripts/packages deb install
	JOBS=$(JOBS) tests/install/run $(ONLY)

threads:
	@scripts/packages build test
	cmake --preset threads --log-level=WARNING
	cmake --build --preset threads -j $(JOBS)
	build/threads/tests/threads_test
	build/threads/tests/threads-results_test

fuzz:
	@scripts/packages build fuzz
	cmake --preset fuzz --log-level=WARNING
	JOBS=$(JOBS) scripts/fuzz $(SECONDS) $(ONLY)

soak:
	@scripts/packages build test
	cmake --preset release --log-level=WARNING
	cmake --build --preset release -j $(JOBS) --target soak-flat_test
	KEEL_SOAK_TICKS=1000000 build/tests/soak-flat_test

bench:
	@scripts/packages build bench
	cmake --preset bench --log-level=WARNING
	cmake --build --preset bench -j $(JOBS)
	bench/run build/bench $(ONLY)

lint:
	@scripts/packages build bench lint
	scripts/node-packages
	scripts/lint $(JOBS)

format:
	@scripts/packages lint
	scripts/sources | xargs clang-format -i

reference: all
	build/bin/keel schema --markdown >docs/reference.md

clean:
	rm -rf build
