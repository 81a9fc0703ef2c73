# Packages for deken, Pd's package manager.

version := $(shell sed -n 's/.* VERSION \(.*\);/\1/p' unsampled-meta.pd)

# deken's name for each platform of mk/platforms.mk: system, processor, and the bits in a Pd float.
linux.deken = Linux-$(shell scripts/deken-processor $(CC))-32
sources.deken = Sources
pd64.deken = Linux-amd64-64
arm64.deken = Linux-arm64-32
windows.deken = Windows-amd64-32
macos-amd64.deken = Darwin-amd64-32
macos-arm64.deken = Darwin-arm64-32

# macOS is left out because its binaries have only been linked, never run.
PACKAGES ?= sources linux pd64 arm64 windows
package.packages = $(libpd.packages) git zip
test.packages += $(package.packages)

.PHONY: package
package: ## write deken packages to build/packages; PACKAGES= picks among sources linux pd64 arm64 windows macos-*
	@scripts/need-packages $(package.packages) $(foreach name, $(PACKAGES), $($(name).build.packages))
	@$(MAKE) --no-print-directory $(addprefix package-for-, $(PACKAGES))

# deken asks for these beside any binaries.
install-for-sources:
	@rm -rf $(platforms)/sources && mkdir -p $(platforms)/sources/home/$(pd.extra)/unsampled
	@git ls-files -z > $(platforms)/sources/files
	@xargs -0 cp -p --parents -t $(platforms)/sources/home/$(pd.extra)/unsampled < $(platforms)/sources/files

package-for-%: install-for-% build/tables
	@scripts/make-deken $(platforms)/$*/home/$(pd.extra) 'build/packages/unsampled[v$(version)]($($*.deken)).dek'
