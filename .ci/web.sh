# Sourced by .ci/run. The browser tests drive Debian's Chromium, never a download of Playwright's.
apt-get install -y -qq --no-install-recommends chromium fonts-noto-core > /dev/null
