#include "rules/peak_table.h"

#include <array>

namespace clgauge {
namespace {

constexpr UnitKind multiprocessor{"multiprocessor"};
constexpr UnitKind gcnUnit{"compute unit"};
constexpr UnitKind rdnaUnit{"compute unit", "work-group processor", 2};
constexpr UnitKind executionUnit{"execution unit"};
constexpr UnitKind narrowEngine{"vector engine", "Xe-core", 16};
constexpr UnitKind wideEngine{"vector engine", "Xe-core", 8};
constexpr UnitKind gpuCore{"GPU core"};
constexpr UnitKind cpuCore{"core"};

// The rates are FP32, FP64, FP16, INT32 and the INT8 dot product, and then the matrix units' FP16, BF16,
// TF32, INT8, FP8 and FP64.
// clang-format off
constexpr auto architectureRows = std::to_array<Architecture>({
    // By compute capability. Sources: "Throughput of Native Arithmetic Instructions" in NVIDIA's CUDA guides, and
    // for the matrix units its data sheets and architecture papers. A GeForce sums singles there at half the rate,
    // but integers at the full one.
    {Maker::Nvidia, "3.0",     "Kepler",          multiprocessor, {384, 16}},
    {Maker::Nvidia, "3.5|3.7", "Kepler",          multiprocessor, {384, 128}, "Tesla"},
    {Maker::Nvidia, "3.5",     "Kepler",          multiprocessor, {384}},
    {Maker::Nvidia, "5.0|5.2", "Maxwell",         multiprocessor, {256, 8}},
    {Maker::Nvidia, "6.0",     "Pascal",          multiprocessor, {128, 64, 256}},
    {Maker::Nvidia, "6.1",     "Pascal",          multiprocessor, {256, 8, 4, 0, 1024}},
    {Maker::Nvidia, "7.0",     "Volta",           multiprocessor, {128, 64, 256, 128, 512, {1024}}},
    {Maker::Nvidia, "7.5",     "Turing",          multiprocessor, {128, 4, 256, 128, 512, {512, 0, 0, 2048}}, "GeForce RTX"},
    {Maker::Nvidia, "7.5",     "Turing",          multiprocessor, {128, 4, 256, 128, 512, {1024, 0, 0, 2048}}, "T4|Quadro RTX"},
    {Maker::Nvidia, "7.5",     "Turing",          multiprocessor, {128, 4, 256, 128, 512}},
    {Maker::Nvidia, "8.0",     "Ampere",          multiprocessor, {128, 64, 512, 128, 512, {2048, 2048, 1024, 4096, 0, 128}}},
    {Maker::Nvidia, "8.6",     "Ampere",          multiprocessor, {256, 4, 256, 128, 512, {512, 512, 256, 2048}}, "GeForce RTX"},
    {Maker::Nvidia, "8.6",     "Ampere",          multiprocessor, {256, 4, 256, 128, 512, {1024, 1024, 512, 2048}}, "A10|A40|RTX A*"},
    {Maker::Nvidia, "8.6",     "Ampere",          multiprocessor, {256, 4, 256, 128, 512}},
    {Maker::Nvidia, "8.9",     "Ada Lovelace",    multiprocessor, {256, 4, 256, 128, 512, {512, 512, 256, 2048, 1024}}, "GeForce RTX"},
    {Maker::Nvidia, "8.9",     "Ada Lovelace",    multiprocessor, {256, 4, 256, 128, 512, {512, 512, 256, 1024, 1024}}, "L20"},
    {Maker::Nvidia, "8.9",     "Ada Lovelace",    multiprocessor, {256, 4, 256, 128, 512, {1024, 1024, 512, 2048, 2048}}, "L4|L40S|RTX 6000"},
    {Maker::Nvidia, "8.9",     "Ada Lovelace",    multiprocessor, {256, 4, 256, 128, 512}},
    {Maker::Nvidia, "9.0",     "Hopper",          multiprocessor, {256}, "H20|H800"}, // The rest is cut down.
    {Maker::Nvidia, "9.0",     "Hopper",          multiprocessor, {256, 128, 512, 128, 512, {4096, 4096, 2048, 8192, 8192, 256}}},
    {Maker::Nvidia, "10.0",    "Blackwell",       multiprocessor, {256, 128, 256, 128, 0, {8192, 8192, 4096, 16384, 16384, 128}}},
    {Maker::Nvidia, "10.3",    "Blackwell Ultra", multiprocessor, {256, 4, 256, 128, 0, {8192, 8192, 4096, 0, 16384}}},
    {Maker::Nvidia, "12.0",    "Blackwell",       multiprocessor, {256, 4, 256, 128, 512, {512, 512, 256, 2048, 1024}}, "GeForce RTX"},
    {Maker::Nvidia, "12.0",    "Blackwell",       multiprocessor, {256, 4, 256, 128, 512, {1024, 1024, 512, 2048, 2048}}, "RTX PRO 6000"},
    {Maker::Nvidia, "12.0",    "Blackwell",       multiprocessor, {256, 4, 256, 128, 512}},
    {Maker::Nvidia, "12.1",    "Blackwell",       multiprocessor, {256, 4, 256}},

    // By the instruction set or the code name in CL_DEVICE_NAME. Sources: AMD's product specifications, its matrix
    // instruction calculator, and "How to accelerate AI applications on RDNA 3 using WMMA" at GPUOpen. FP32 takes
    // packed instructions from CDNA 2 on, and dual issue from RDNA 3 on. RDNA 3's FP64 is as OpenCL-Benchmark
    // measures it, half of what some lists say.
    {Maker::AmdGpu, "tahiti|pitcairn|capeverde|verde|oland|hainan", "GCN 1", gcnUnit, {128}},
    {Maker::AmdGpu, "gfx701|gfx702|gfx704|bonaire|hawaii", "GCN 2", gcnUnit, {128}},
    {Maker::AmdGpu, "gfx802|gfx803|gfx805|tonga|fiji|ellesmere|baffin|polaris10|polaris11|polaris12|vegam",
     "GCN 3 or 4", gcnUnit, {128, 8, 128}},
    {Maker::AmdGpu, "gfx900|gfx902|gfx904|gfx909|gfx90c|vega10|vega12|raven|raven2|renoir",
     "GCN 5", gcnUnit, {128, 8, 256}},
    {Maker::AmdGpu, "gfx906|vega20", "GCN 5.1", gcnUnit, {128, 32, 256}, "Radeon VII"},
    {Maker::AmdGpu, "gfx906|vega20", "GCN 5.1", gcnUnit, {128, 64, 256}, "Pro VII|MI50|MI60"},
    {Maker::AmdGpu, "gfx906|vega20", "GCN 5.1", gcnUnit, {128, 0, 256}},
    {Maker::AmdGpu, "gfx1010|gfx1011|gfx1012|navi10|navi12|navi14", "RDNA 1", rdnaUnit, {128, 8, 256}},
    {Maker::AmdGpu, "gfx1030|gfx1031|gfx1032|gfx1033|gfx1034|gfx1035|gfx1036|navi21|navi22|navi23|navi24|vangogh|rembrandt",
     "RDNA 2", rdnaUnit, {128, 8, 256, 0, 512}},
    {Maker::AmdGpu, "gfx1100|gfx1101|gfx1102|gfx1103|navi31|navi32|navi33|phoenix",
     "RDNA 3", rdnaUnit, {256, 4, 256, 0, 512, {512, 512, 0, 512}}},
    {Maker::AmdGpu, "gfx1150|gfx1151|gfx1152|gfx1153", "RDNA 3.5", rdnaUnit, {256, 4, 256, 0, 512, {512, 512, 0, 512}}},
    {Maker::AmdGpu, "gfx1200|gfx1201", "RDNA 4", rdnaUnit, {256, 0, 256, 0, 0, {1024, 1024, 0, 2048, 2048}}},
    {Maker::AmdGpu, "gfx908", "CDNA 1", gcnUnit, {128, 64, 256, 0, 0, {1024, 512, 0, 1024}}},
    {Maker::AmdGpu, "gfx90a", "CDNA 2", gcnUnit, {256, 128, 256, 0, 0, {1024, 1024, 0, 1024, 0, 256}}},
    {Maker::AmdGpu, "gfx942", "CDNA 3", gcnUnit, {256, 128, 256, 0, 0, {2048, 2048, 1024, 4096, 4096, 256}}},
    {Maker::AmdGpu, "gfx950", "CDNA 4", gcnUnit, {256, 128, 256, 0, 0, {4096, 4096, 0, 8192, 8192, 128}}},

    // By the architecture and release in CL_DEVICE_IP_VERSION_INTEL; older drivers say 12.7 for Xe-HPG. Sources:
    // "Intel Xe GPU Architecture" in the oneAPI GPU Optimization Guide, and the INT8 TOPS of Intel's product
    // specifications, which are twice the FP16 matrix rate.
    {Maker::IntelGpu, "9.0|9.3|9.4", "Gen9", executionUnit, {16, 2, 32}, "Graphics 500|Graphics 505|Graphics 600|Graphics 605"},
    {Maker::IntelGpu, "9.0|9.1|9.2|9.5|9.6|9.7",       "Gen9",    executionUnit, {16, 4, 32}},
    {Maker::IntelGpu, "11.0|11.1|11.2",                "Gen11",   executionUnit, {16, 0, 32}},
    {Maker::IntelGpu, "12.0|12.1|12.2|12.3|12.4|12.10", "Xe-LP",  executionUnit, {16, 0, 32, 0, 64}},
    {Maker::IntelGpu, "12.7|12.55|12.56|12.57",        "Xe-HPG",  narrowEngine,  {16, 0, 32, 0, 64, {128, 128, 0, 256}}},
    {Maker::IntelGpu, "12.70|12.71|12.74",             "Xe-LPG",  narrowEngine,  {16, 0, 32}},
    {Maker::IntelGpu, "12.60",                         "Xe-HPC",  wideEngine,    {32, 32, 64, 0, 0, {512, 512, 256, 1024}}},
    {Maker::IntelGpu, "12.61",                         "Xe-HPC",  wideEngine,    {32, 32, 64}},
    {Maker::IntelGpu, "20.1|20.2|20.4",                "Xe2",     wideEngine,    {32, 2, 64, 0, 0, {256, 256, 0, 512}}},
    {Maker::IntelGpu, "30.0|30.1",                     "Xe3",     wideEngine,    {32, 0, 64, 0, 0, {256, 256, 0, 512}}},

    // By name. Sources: philipturner/metal-benchmarks for the rates, and for the clocks the highest state that
    // powermetrics lists. Apple's OpenCL has neither FP16 nor FP64.
    {Maker::Apple, "m1",                        "Apple GPU family 7", gpuCore, {256, 0, 0, 64}, {}, 1278},
    {Maker::Apple, "m1 pro|m1 max|m1 ultra",    "Apple GPU family 7", gpuCore, {256, 0, 0, 64}, {}, 1296},
    {Maker::Apple, "m2|m2 pro|m2 max|m2 ultra", "Apple GPU family 8", gpuCore, {256, 0, 0, 64}, {}, 1398},
    {Maker::Apple, "m3",                        "Apple GPU family 9", gpuCore, {256}, {}, 1338},
    {Maker::Apple, "m3 pro|m3 max|m3 ultra",    "Apple GPU family 9", gpuCore, {256}, {}, 1380},
    {Maker::Apple, "m4|m4 pro|m4 max",          "Apple GPU family 9", gpuCore, {256}, {}, 1578},

    // By CPUID's family and model, as Linux's intel-family.h names them; "+e" is a hybrid chip's small core.
    // Sources: the measurements in Dr-Noob/peakperf and pigirons/cpufp. Only the name tells whether a Xeon has a
    // second AVX-512 unit.
    {Maker::IntelCpu, "6.2a|6.2d",           "Sandy Bridge", cpuCore, {16, 8}},
    {Maker::IntelCpu, "6.3a|6.3e",           "Ivy Bridge",   cpuCore, {16, 8}},
    {Maker::IntelCpu, "6.3c|6.3f|6.45|6.46", "Haswell",      cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.3d|6.47|6.4f|6.56", "Broadwell",    cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.4e|6.5e|6.8e|6.9e|6.a5|6.a6", "Skylake", cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.55",                "Skylake",      cpuCore, {64, 32}, "Platinum|Gold 6*|Core i9"},
    {Maker::IntelCpu, "6.55",                "Skylake",      cpuCore, {32, 16}, "Silver|Bronze"},
    {Maker::IntelCpu, "6.55",                "Skylake",      cpuCore, {}},
    {Maker::IntelCpu, "6.7d|6.7e",           "Sunny Cove",   cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.6a",                "Sunny Cove",   cpuCore, {64, 32}},
    {Maker::IntelCpu, "6.8c|6.8d",           "Willow Cove",  cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.a7",                "Cypress Cove", cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.8f|6.cf",           "Golden Cove",  cpuCore, {}, "Bronze"},
    {Maker::IntelCpu, "6.8f",                "Golden Cove",  cpuCore, {64, 32}},
    {Maker::IntelCpu, "6.cf",                "Raptor Cove",  cpuCore, {64, 32}},
    {Maker::IntelCpu, "6.ad",                "Redwood Cove", cpuCore, {64, 32}},
    {Maker::IntelCpu, "6.97|6.9a",           "Golden Cove",  cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.b7|6.ba|6.bf",      "Raptor Cove",  cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.aa|6.ac",           "Redwood Cove", cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.bd|6.c6",           "Lion Cove",    cpuCore, {32, 16}},
    {Maker::IntelCpu, "6.be|6.97+e|6.9a+e|6.b7+e|6.ba+e|6.bf+e", "Gracemont", cpuCore, {16, 8}},
    {Maker::IntelCpu, "6.af|6.aa+e|6.ac+e",  "Crestmont",    cpuCore, {16, 8}},
    {Maker::IntelCpu, "6.bd+e|6.c6+e",       "Skymont",      cpuCore, {32, 16}},

    // By CPUID's family and the model's upper digit, as Linux's cpu/amd.c sorts them. The same sources.
    {Maker::AmdCpu, "17.0|17.1|17.2|17.5",           "Zen",   cpuCore, {16, 8}},
    {Maker::AmdCpu, "17.3|17.4|17.6|17.7|17.9|17.a", "Zen 2", cpuCore, {32, 16}},
    {Maker::AmdCpu, "19.0|19.2|19.3|19.4|19.5",      "Zen 3", cpuCore, {32, 16}},
    {Maker::AmdCpu, "19.1|19.6|19.7|19.a",           "Zen 4", cpuCore, {32, 16}},
    {Maker::AmdCpu, "1a.0|1a.1|1a.4|1a.7",           "Zen 5", cpuCore, {64, 32}},
    {Maker::AmdCpu, "1a.2|1a.6",                     "Zen 5", cpuCore, {32, 16}}, // Laptops' units are half as wide.

    // By MIDR's implementer and part. Sources: pigirons/cpufp, and LLVM's scheduling models.
    {Maker::Arm, "41.d03", "Cortex-A53",   cpuCore, {8, 4}},
    {Maker::Arm, "41.d05", "Cortex-A55",   cpuCore, {8, 4}},
    {Maker::Arm, "41.d08", "Cortex-A72",   cpuCore, {8, 4}},
    {Maker::Arm, "41.d0b", "Cortex-A76",   cpuCore, {16, 8}},
    {Maker::Arm, "41.d47", "Cortex-A710",  cpuCore, {16, 8}},
    {Maker::Arm, "41.d80", "Cortex-A520",  cpuCore, {8, 4}},
    {Maker::Arm, "41.d81", "Cortex-A720",  cpuCore, {16, 8}},
    {Maker::Arm, "41.d0c", "Neoverse N1",  cpuCore, {16, 8}},
    {Maker::Arm, "41.d49", "Neoverse N2",  cpuCore, {16, 8}},
    {Maker::Arm, "41.d40", "Neoverse V1",  cpuCore, {32, 16}},
    {Maker::Arm, "41.d4f", "Neoverse V2",  cpuCore, {32, 16}},
    {Maker::Arm, "46.1",   "A64FX",        cpuCore, {64, 32}},
    {Maker::Arm, "48.d01", "TaiShan V110", cpuCore, {16}},
    {Maker::Arm, "51.1",   "Oryon",        cpuCore, {32, 16}},
    {Maker::Arm, "c0.ac3", "AmpereOne",    cpuCore, {16, 8}},
});

// The makers' figures, as TechPowerUp's GPU database and FluidX3D's table list them. Cards that are sold under one
// name and size with different memory are left out: the GTX 1060, 1080 and 1650, and the RTX 2060, 3060 Ti and 4070.
constexpr auto nvidiaCards = std::to_array<CardModel>({
    {"GTX 970", 13, 224},        {"GTX 980 Ti", 22, 336},     {"GTX 1070", 15, 256},       {"GTX 1070 Ti", 19, 256},
    {"GTX 1050 Ti", 6, 112},     {"GTX 1080 Ti", 28, 484},    {"TITAN Xp", 30, 548},       {"TITAN V", 80, 653},
    {"GTX 1660", 22, 192},       {"GTX 1660 SUPER", 22, 336}, {"GTX 1660 Ti", 24, 288},
    {"RTX 2060 SUPER", 34, 448}, {"RTX 2070", 36, 448},       {"RTX 2070 SUPER", 40, 448}, {"RTX 2080", 46, 448},
    {"RTX 2080 SUPER", 48, 496}, {"RTX 2080 Ti", 68, 616},    {"TITAN RTX", 72, 672},      {"RTX 3050", 20, 224, 8},
    {"RTX 3060", 28, 360, 12},   {"RTX 3060", 28, 240, 8},    {"RTX 3070", 46, 448},       {"RTX 3070 Ti", 48, 608},
    {"RTX 3080", 68, 760},       {"RTX 3080", 70, 912},       {"RTX 3080 Ti", 80, 912},    {"RTX 3090", 82, 936},
    {"RTX 3090 Ti", 84, 1008},   {"RTX 4060", 24, 272},       {"RTX 4060 Ti", 34, 288},    {"RTX 4070 SUPER", 56, 504},
    {"RTX 4070 Ti", 60, 504},    {"RTX 4070 Ti SUPER", 66, 672}, {"RTX 4080", 76, 717},    {"RTX 4080 SUPER", 80, 736},
    {"RTX 4090", 128, 1008},     {"RTX 5050", 20, 320},       {"RTX 5060", 30, 448},       {"RTX 5060 Ti", 36, 448},
    {"RTX 5070", 48, 672},       {"RTX 5070 Ti", 70, 896},    {"RTX 5080", 84, 960},       {"RTX 5090", 170, 1792},

    {"Quadro RTX 4000", 36, 416}, {"Quadro RTX 5000", 48, 448}, {"RTX A4000", 48, 448},    {"RTX A4500", 56, 640},
    {"RTX A5000", 64, 768},      {"RTX A6000", 84, 768},      {"RTX 4000 Ada", 48, 360},   {"RTX 5000 Ada", 100, 576},
    {"RTX 6000 Ada", 142, 960},  {"RTX PRO 6000 Blackwell Workstation Edition", 188, 1792},

    {"P100-PCIE-16GB|P100-SXM2-16GB", 56, 732}, {"P100-PCIE-12GB", 56, 549}, {"P40", 30, 347},
    {"V100-PCIE-16GB|V100-PCIE-32GB|V100-SXM2-16GB|V100-SXM2-32GB", 80, 900}, {"V100S-PCIE-32GB", 80, 1134},
    {"T4", 40, 320},             {"A10", 72, 600},            {"A30", 56, 933},            {"A40", 84, 696},
    {"A100-SXM4-40GB|A100-PCIE-40GB", 108, 1555}, {"A100-SXM4-80GB", 108, 2039}, {"A100 80GB PCIe", 108, 1935},
    {"L4", 58, 300},             {"L40|L40S", 142, 864},      {"H100 80GB HBM3", 132, 3352}, {"H100 PCIe", 114, 2039},
    {"H100 NVL", 132, 3938},     {"H200|H200 NVL", 132, 4800}, {"GH200 480GB", 132, 4000, 96},
    {"B200|B300 SXM6 AC", 148, 8000}, {"GB10", 48, 273},
});

// An MI250's two dies are a device each.
constexpr auto amdCards = std::to_array<CardModel>({
    {"RX 590", 36, 256},         {"VII|Pro VII", 60, 1024},   {"RX 5500 XT", 22, 224},     {"RX 5700", 36, 448},
    {"RX 5700 XT", 40, 448},     {"RX 6400", 12, 128},        {"RX 6500 XT", 16, 144},     {"RX 6600", 28, 224},
    {"RX 6600 XT", 32, 256},     {"RX 6650 XT", 32, 280},     {"RX 6700", 36, 320},        {"RX 6700 XT", 40, 384},
    {"RX 6750 XT", 40, 432},     {"RX 6800", 60, 512},        {"RX 6800 XT", 72, 512},     {"RX 6900 XT", 80, 512},
    {"RX 6950 XT", 80, 576},     {"RX 7600|RX 7600 XT", 32, 288}, {"RX 7700 XT", 54, 432}, {"RX 7800 XT", 60, 624},
    {"RX 7900 GRE", 80, 576},    {"RX 7900 XT", 84, 800},     {"RX 7900 XTX", 96, 960},    {"RX 9060 XT", 32, 320},
    {"RX 9070", 56, 640},        {"RX 9070 XT", 64, 640},     {"PRO W6800", 60, 512},      {"PRO W7700", 48, 576},
    {"PRO W7800", 70, 576, 32},  {"PRO W7900", 96, 864},      {"AI PRO R9700", 64, 640},   {"MI50|MI60|MI50/MI60|MI60/MI50", 0, 1024},
    {"MI100", 120, 1229},        {"MI210|MI250|MI250X/MI250", 104, 1638}, {"MI250X|MI250X/MI250", 110, 1638},
    {"MI300X", 304, 5300},       {"MI350X|MI355X", 256, 8000},
});

// A driver that is older than a card names it by its PCI id.
constexpr auto intelCards = std::to_array<CardModel>({
    {"Arc A310", 96, 124},              {"Arc A380", 128, 186},             {"Arc A580", 384, 512},
    {"Arc A750", 448, 512},             {"Arc A770|0x56a0", 512, 560, 16},  {"Arc A770|0x56a0", 512, 512, 8},
    {"Arc B570", 144, 380},             {"Arc B580|0xe20b", 160, 456},      {"Arc Pro B50", 128, 224},
    {"Arc Pro B60", 160, 456},          {"Data Center GPU Max 1100", 448, 1229},
});

// Apple's own figures. The processor shares this bandwidth.
constexpr auto appleChips = std::to_array<CardModel>({
    {"M1", 0, 68},        {"M1 Pro|M2 Pro", 0, 200}, {"M1 Max|M2 Max", 0, 400}, {"M1 Ultra|M2 Ultra", 0, 800},
    {"M2|M3", 0, 100},    {"M3 Pro", 0, 150},        {"M3 Max", 30, 300},       {"M3 Max", 40, 400},
    {"M3 Ultra", 0, 819}, {"M4", 0, 120},            {"M4 Pro", 0, 273},        {"M4 Max", 32, 410},
    {"M4 Max", 40, 546},
});
// clang-format on

} // namespace

std::span<const Architecture> architectures() {
    return architectureRows;
}

std::span<const CardModel> cardModels(Maker maker) {
    switch (maker) {
    case Maker::Nvidia:
        return nvidiaCards;
    case Maker::AmdGpu:
        return amdCards;
    case Maker::IntelGpu:
        return intelCards;
    case Maker::Apple:
        return appleChips;
    default:
        return {};
    }
}

} // namespace clgauge
