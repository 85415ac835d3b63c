# installer/conda/build builds this with rattler-build, and gives it the version.
package:
  name: clgauge
  version: ${{ env.get("CLGAUGE_VERSION") }}

source:
  path: ../..

build:
  script:
    - cmake -S . -B conda-build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCLGAUGE_TESTS=OFF -DCLGAUGE_LIBRARY=OFF -DCLGAUGE_GUI=OFF
      ${{ env.get("CLGAUGE_CMAKE_OPTIONS", default="") }}
    - cmake --build conda-build --parallel "$CPU_COUNT" --target clgauge_installed
    - cmake --install conda-build --strip

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - ninja
  host:
    - cli11
    - fmt
    - libuv 1.51.*
    - nlohmann_json
    - opencl-headers
  run:
    - ocl-icd
  # They are linked in.
  ignore_run_exports:
    by_name: [fmt, libuv]

tests:
  - requirements:
      run: [pocl-cpu]
    script:
      - clgauge run --no-history -o run.json

about:
  license: GPL-3.0-or-later
  license_file: LICENSE
  summary: Inspect and benchmark OpenCL devices, and record and tune OpenCL programs
