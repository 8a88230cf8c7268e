# Sourced by .ci/run. The tests drive Debian's browsers, never a download of Playwright's or Selenium's.
apt-get install -y -qq --no-install-recommends chromium firefox-esr webkit2gtk-driver xvfb xauth \
  dbus fonts-noto-core iproute2 zbar-tools > /dev/null

# Debian 12 has no geckodriver, so it comes from conda-forge.
if ! command -v geckodriver > /dev/null; then
  gecko="${XDG_CACHE_HOME:-$HOME/.cache}/facilitator-ci/gecko"
  micromamba create -y -q -p "$gecko" -c conda-forge geckodriver
  ln -sf "$gecko/bin/geckodriver" /usr/local/bin/
fi
