# The demo: the film, any telemetry file, or any object or scene, rendered or played by the staged library.

# The user's words reach the script through the environment, so neither make nor a shell reads them as code.
unexport TELEMETRY SOUND SECONDS
demo play: export DEMO_TELEMETRY := $(value TELEMETRY)
demo play: export DEMO_SOUND := $(value SOUND)
demo play: export DEMO_SECONDS := $(value SECONDS)
demo.needs = stage $(if $(value SOUND),build/tables)

test.packages += locales

.PHONY: demo play
demo: ## render the film to build/demo.wav; or SOUND="wind~ 20", TELEMETRY=FILE, SECONDS=10
	@scripts/need-packages $(build.packages)
	@$(MAKE) --no-print-directory $(demo.needs)
	@scripts/demo render "$$DEMO_TELEMETRY" "$$DEMO_SOUND" "$$DEMO_SECONDS"

play: ## open the same in Pd
	@scripts/need-packages $(build.packages) puredata-gui
	@$(MAKE) --no-print-directory $(demo.needs)
	@scripts/demo play "$$DEMO_TELEMETRY" "$$DEMO_SOUND"
