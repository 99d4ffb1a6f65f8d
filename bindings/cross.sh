# What the two build scripts and their checks share. They source it from the top of the repository.

fail() {
  echo "error: $*" >&2
  exit 1
}

# need_own FILE PATTERN refuses a file that lacks the mark of an earlier build.
need_own() {
  [[ ! -e $1 && ! -L $1 ]] || grep -qs "$2" "$1" ||
    fail "$1 is not a file that this script wrote: move it, or name another folder"
}

has_target() {
  [ -d "$(rustc --print target-libdir --target "$1" 2>/dev/null)" ]
}

# What is built is handed to others, so it names no folder of the builder's.
rust_flags=("--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" -Cstrip=symbols)

# Finds or installs Rust's standard library for a target: by rustup, or else from conda-forge, whose
# toolchain goes in target/ and first on the PATH.
need_target() {
  local conda=$PWD/target/rust-cross
  has_target "$1" && return
  if [ ! -d "$conda/lib/rustlib/src" ]; then
    command -v rustup >/dev/null && rustup target add "$1" && has_target "$1" && return
    command -v micromamba >/dev/null ||
      fail "this needs Rust for $1: install https://rustup.rs, and run \`rustup target add $1\`"
    echo "Installing Rust from conda-forge, in $conda" >&2
    micromamba create --yes --quiet --prefix "$conda" --channel conda-forge \
      {rust,rust-src,rust-std-wasm32-unknown-unknown}=1.96.0
  fi
  PATH=$conda/bin:$PATH
  has_target "$1" || compile_std_for_mingw "$1"
}

# conda-forge has only the source of the library for MinGW. Cargo can compile it, but for the two
# objects that go round every link.
compile_std_for_mingw() {
  local source objects=$PWD/target/cross/startup
  source=$(rustc --print sysroot)/lib/rustlib/src/rust/library
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  mkdir -p "$objects"
  for name in rsbegin rsend; do
    rustc --target "$1" --emit obj --cap-lints allow -o "$objects/$name.o" "$source/rtstartup/$name.rs"
  done
  rust_flags+=("-Lnative=$objects" "--remap-path-prefix=$source=rust")
}

# Has later builds run clippy as they compile, which spares a second pass over the dependencies.
lint_while_building() {
  need_target "$1"
  export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
}

# need_program PROGRAM DEBIAN_PACKAGE... installs the packages if it may, or else names them.
need_program() {
  command -v "$1" >/dev/null && return
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null ||
    fail "this needs $1. On Debian or Ubuntu: sudo apt-get install ${*:2}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}

# cross_cargo COMMAND PACKAGE TARGET [ARGUMENT...]
cross_cargo() {
  local flags=("${rust_flags[@]}")
  [ "$3" != wasm32-unknown-unknown ] || flags+=(-Ctarget-feature=+simd128)
  CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo "$1" --locked --release --package "$2" --target "$3" --target-dir target/cross "${@:4}"
}
