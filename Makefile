# Short names for the CMake commands. Each first installs the Debian packages that it lacks.
#
#   make            builds build/zeroset and the libraries
#   make run        renders a scene of the gallery (SCENE=... chooses it)
#   make test       runs every test, under AddressSanitizer and UBSan (TESTS=REGEX chooses some)
#   make lint       checks the layout of the code, and lints it
#   make bench      times zeroset beside its peers
#   make site       builds the gallery as live web pages in build/site
#   make package    builds a .deb and a relocatable archive in build/packages
#   make install    installs under PREFIX, with sudo if that is needed

SCENE ?= gallery/10-mirrors-and-glass.glsl
PREFIX ?= /usr/local
TESTS ?= .
MAKEFLAGS += --no-print-directory
.SILENT:
.NOTPARALLEL:
.PHONY: all run test lint bench site package install clean

all: needs-build+view build/build.ninja
	cmake --build build

run: needs-build+view+run all
	build/zeroset render $(SCENE) -o build/first.png
	echo "$(CURDIR)/build/first.png"

test: needs-build+view+run+package+test all build/sanitize/build.ninja
	cmake --build build/sanitize
	ctest --test-dir build/sanitize --parallel $$(nproc) --output-on-failure --no-tests=error --tests-regex '$(TESTS)'

lint: needs-build+view+test+lint build/sanitize/build.ninja
	cmake build/sanitize --log-level=WARNING >/dev/null
	scripts/lint build/sanitize

bench: needs-build+view+run+test all
	bench/compare

site: all
	web/build-site build/zeroset build/site

package: needs-build+view+package all
	cmake --build build --target package

install: all
	scripts/install build '$(PREFIX)'

clean:
	rm -rf build

needs-%:
	scripts/install-packages $(subst +, ,$*)

build/build.ninja:
	cmake -S . -B build -G Ninja

# Assertions stay on. The tests of packages and of the release program use the build above.
build/sanitize/build.ninja:
	cmake -S . -B build/sanitize -G Ninja -DCMAKE_BUILD_TYPE=Debug '-DCMAKE_C_FLAGS_DEBUG=-O1 -g1' -DZEROSET_TESTS=ON \
	    -DZEROSET_SANITIZE=address,undefined '-DZEROSET_RELEASE_DIR=$(CURDIR)/build'
