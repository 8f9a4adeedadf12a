# A real mongod, from conda-forge. The tests stop and freeze it, so each starts its own on a loopback port.
if ! command -v mongod >/dev/null; then
  mongodb=${XDG_CACHE_HOME:-$HOME/.cache}/foliobench-ci/mongodb
  if [ ! -x "$mongodb/bin/mongod" ]; then
    micromamba create --yes --quiet --prefix "$mongodb" --override-channels --channel conda-forge mongodb
  fi
  export PATH=$PATH:$mongodb/bin
fi
mongod --version
