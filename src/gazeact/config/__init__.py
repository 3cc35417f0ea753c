"""The settings of a study, one module a topic. `study.Config` joins them."""
