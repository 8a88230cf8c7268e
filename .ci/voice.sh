# Sourced by .ci/run: a virtual microphone, synthetic players, Whisper and the Piper voices.
apt-get install -y -qq flite libasound2-plugins libportaudio2 pulseaudio pulseaudio-utils > /dev/null

voice_cache="${XDG_CACHE_HOME:-$HOME/.cache}/facilitator-ci"
export FACILITATOR_TEST_WHISPER="$voice_cache/whisper-base.en"
if [ ! -d "$FACILITATOR_TEST_WHISPER" ]; then
  # In a venv of its own, since nothing else needs PyTorch.
  mkdir -p "$voice_cache"
  converter=$(mktemp -d -p "$voice_cache")
  python3 -m venv "$converter"
  "$converter/bin/pip" install --quiet torch==2.13.0 transformers ctranslate2
  "$converter/bin/ct2-transformers-converter" --model openai/whisper-base.en \
    --output_dir "$converter/model" --quantization int8 \
    --copy_files tokenizer.json preprocessor_config.json
  mv "$converter/model" "$FACILITATOR_TEST_WHISPER"
  rm -rf "$converter"
fi

python -c '
from facilitator.voice.models import piper_file

for voice in ("en_US-ljspeech-medium", "en_US-john-medium"):
    piper_file(voice)
'
