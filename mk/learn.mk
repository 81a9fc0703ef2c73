# What a learner opens: the patches and the object reference.

learn.library = $(stage.home)/.local/lib/pd/extra/unsampled

.PHONY: overview course reference
overview: patch = unsampled-overview.pd
course: patch = examples/course/unsampled-course.pd

overview: ## open every object in Pd, by family
course: ## open the course's index in Pd
overview course:
	@scripts/need-packages $(build.packages) puredata-gui
	@$(MAKE) --no-print-directory stage
	$${PD:-pd} -path $(learn.library) -open $(learn.library)/$(patch)

reference: ## write what repeats a table in the help and the docs; ONLY=NAME redraws one spectrogram
	@scripts/need-packages $(test.packages) python3-matplotlib
	@$(MAKE) --no-print-directory stage build/tables
	PYTHONPATH=tests:tools $(PYTHON) -m reference $(ONLY)
	@$(MAKE) -s stage
