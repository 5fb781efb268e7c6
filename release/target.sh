# Sets the compilers for $target, which is linux, windows or browser, with everything under $work.
export PREFIX="$work/$target/prefix"
export PKG_CONFIG_LIBDIR="$PREFIX/lib/pkgconfig"
export CMAKE_TOOLCHAIN_FILE="$project/release/toolchain.cmake" CMAKE_GENERATOR=Ninja CMAKE_BUILD_TYPE=Release
CFLAGS="-O2 -ffunction-sections -fdata-sections -ffile-prefix-map=$project=. -ffile-prefix-map=$work=."
case $target in
  windows)
    export SYSTEM_NAME=Windows HOST=x86_64-w64-mingw32
    export CC=$HOST-gcc-posix CXX=$HOST-g++-posix AR=$HOST-ar
    # GCC aligns Windows' stack to 16 bytes only, and yet puts wider vectors on it.
    CFLAGS="$CFLAGS -fstack-protector-strong -Wa,-muse-unaligned-vector-move"
    CFLAGS="$CFLAGS -DCAIRO_WIN32_STATIC_BUILD -DLIBARCHIVE_STATIC -DLIBXML_STATIC -DUTF8PROC_STATIC"
    LDFLAGS=-static
    ;;
  linux)
    export SYSTEM_NAME=Linux HOST=x86_64-linux-gnu CC=gcc CXX=g++ AR=ar
    CFLAGS="$CFLAGS -fstack-protector-strong --sysroot=$work/sysroot -pthread"
    LDFLAGS="-B$work/sysroot/usr/lib/$HOST -L$work/sysroot/usr/lib/$HOST -static-libstdc++ -static-libgcc -Wl,-z,relro,-z,now"
    ;;
  browser)
    # The config.sub of Cairo's age knows no Emscripten, and any 32-bit Linux leads to the same choices.
    export SYSTEM_NAME=Emscripten HOST=i686-linux-musl
    export EMSCRIPTEN_FOLDER="$(dirname "$(readlink -f "$work/emscripten/bin/emcc")")" EM_BINARYEN_ROOT="$work/binaryen"
    export CC="$EMSCRIPTEN_FOLDER/emcc" CXX="$EMSCRIPTEN_FOLDER/em++" AR="$EMSCRIPTEN_FOLDER/emar" RANLIB="$EMSCRIPTEN_FOLDER/emranlib"
    export NM="$work/emscripten/bin/llvm-nm" STRIP=true EMSDK_PYTHON="$work/emscripten/bin/python3"
    CFLAGS="$CFLAGS -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 -DCAIRO_NO_MUTEX -DPIXMAN_NO_TLS -Wno-incompatible-pointer-types"
    # For the many trial programs of the libraries, which need no optimiser. release/CMakeLists.txt has the engine's.
    LDFLAGS="-O0 -fwasm-exceptions"
    ;;
esac
export CFLAGS="$CFLAGS -isystem $PREFIX/include"
export CXXFLAGS="$CFLAGS" LDFLAGS="$LDFLAGS -L$PREFIX/lib -Wl,--gc-sections"
