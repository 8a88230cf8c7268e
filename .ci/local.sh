# Sourced by .ci/run: a tiny language model, fetched and converted as a player's would be.
FACILITATOR_TEST_MODEL=$(python -c '
from facilitator.narrator.model.local.fetching import Fetcher

print(Fetcher("HuggingFaceTB/SmolLM2-135M-Instruct", None).file())
')
export FACILITATOR_TEST_MODEL
