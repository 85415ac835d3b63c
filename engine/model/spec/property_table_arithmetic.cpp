#include "model/spec/property_table_rows.h"

namespace clgauge::rows {
namespace {

constexpr auto floatBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_FP_DENORM), "denormals"},
    {CLGAUGE_NAMED(CL_FP_INF_NAN), "infinity and NaN"},
    {CLGAUGE_NAMED(CL_FP_ROUND_TO_NEAREST), "round to nearest"},
    {CLGAUGE_NAMED(CL_FP_ROUND_TO_ZERO), "round to zero"},
    {CLGAUGE_NAMED(CL_FP_ROUND_TO_INF), "round to infinity"},
    {CLGAUGE_NAMED(CL_FP_FMA), "fused multiply-add"},
    {CLGAUGE_NAMED(CL_FP_SOFT_FLOAT), "in software"},
    {CLGAUGE_NAMED(CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT), "exactly rounded division and root"},
});

constexpr auto dotInputs = std::to_array<NamedValue>({
    {1, "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR", "four bytes packed in a uint"},
    {2, "CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR", "vectors of four bytes"},
});

constexpr auto dotSwitches = std::to_array<NamedValue>({
    {1, "signed_accelerated", "signed"},
    {2, "unsigned_accelerated", "unsigned"},
    {4, "mixed_signedness_accelerated", "mixed"},
    {8, "accumulating_saturating_signed_accelerated", "saturating signed"},
    {16, "accumulating_saturating_unsigned_accelerated", "saturating unsigned"},
    {32, "accumulating_saturating_mixed_signedness_accelerated", "saturating mixed"},
});

constexpr auto atomicBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_ORDER_RELAXED), "relaxed"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_ORDER_ACQ_REL), "acquire-release"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_ORDER_SEQ_CST), "sequentially consistent"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM), "work-item scope"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP), "work-group scope"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_SCOPE_DEVICE), "device scope"},
    {CLGAUGE_NAMED(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES), "all-devices scope"},
});

constexpr auto floatAtomicBits = std::to_array<NamedValue>({
    {0x1, "CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT", "global load and store"},
    {0x2, "CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT", "global add"},
    {0x4, "CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT", "global min and max"},
    {0x10000, "CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT", "local load and store"},
    {0x20000, "CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT", "local add"},
    {0x40000, "CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT", "local min and max"},
});

constexpr Promise dotProducts = since(3, 1, "cl_khr_integer_dot_product");
constexpr Promise floatAtomics = with("cl_ext_float_atomics");

constexpr std::string_view preferred =
    "The vector length that the compiler would like kernels to use. Zero where the type is absent.";
constexpr std::string_view native = "How many fit one vector register. Zero where the type is absent.";

constexpr auto arithmeticEntries = std::to_array<PropertyEntry>({
    {"CL_DEVICE_HALF_FP_CONFIG", 0x1033, bits(floatBits), Group::Arithmetic, with("cl_khr_fp16"),
     "Half precision (FP16)", "Which parts of IEEE 754 arithmetic half has."},
    {CLGAUGE_QUERY(CL_DEVICE_SINGLE_FP_CONFIG), bits(floatBits), Group::Arithmetic, always,
     "Single precision (FP32)",
     "Which parts of IEEE 754 arithmetic float has. Without denormals, tiny values become zero."},
    {CLGAUGE_QUERY(CL_DEVICE_DOUBLE_FP_CONFIG), bits(floatBits), Group::Arithmetic,
     since(1, 2, "cl_khr_fp64 cl_amd_fp64 cl_APPLE_fp64_basic_ops"), "Double precision (FP64)",
     "Which parts of IEEE 754 arithmetic double has. None where the type is absent."},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR), count, Group::Arithmetic, always,
     "Preferred char vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR), count, Group::Arithmetic, since(1, 1),
     "Native char vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT), count, Group::Arithmetic, always,
     "Preferred short vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT), count, Group::Arithmetic, since(1, 1),
     "Native short vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT), count, Group::Arithmetic, always,
     "Preferred int vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT), count, Group::Arithmetic, since(1, 1),
     "Native int vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG), count, Group::Arithmetic, always,
     "Preferred long vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG), count, Group::Arithmetic, since(1, 1),
     "Native long vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF), count, Group::Arithmetic, since(1, 1),
     "Preferred half vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), count, Group::Arithmetic, since(1, 1),
     "Native half vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT), count, Group::Arithmetic, always,
     "Preferred float vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT), count, Group::Arithmetic, since(1, 1),
     "Native float vector", native},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE), count, Group::Arithmetic, always,
     "Preferred double vector", preferred},
    {CLGAUGE_QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE), count, Group::Arithmetic, since(1, 1),
     "Native double vector", native},
    {"CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR", 0x1073, bits(dotInputs), Group::Arithmetic,
     dotProducts, "Integer dot products", "The inputs that the built-in 8-bit dot products take."},
    {"CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR", 0x1074,
     named(Type::Switches, dotSwitches), Group::Arithmetic, dotProducts, "Fast dot products, vectors",
     "Those that beat the same sum written out."},
    {"CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR", 0x1075,
     named(Type::Switches, dotSwitches), Group::Arithmetic, dotProducts, "Fast dot products, packed",
     "Those that beat the same sum written out."},

    {CLGAUGE_QUERY(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), bits(atomicBits), Group::Atomics, since(3, 0),
     "Atomic operations", "The memory orders and scopes that atomic functions take."},
    {CLGAUGE_QUERY(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES), bits(atomicBits), Group::Atomics, since(3, 0),
     "Fences", "The memory orders and scopes that fences take."},
    {"CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT", 0x4233, bits(floatAtomicBits), Group::Atomics, floatAtomics,
     "Atomics on half", "What needs no compare-and-swap loop in the kernel."},
    {"CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4231, bits(floatAtomicBits), Group::Atomics,
     floatAtomics, "Atomics on float", "What needs no compare-and-swap loop in the kernel."},
    {"CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT", 0x4232, bits(floatAtomicBits), Group::Atomics,
     floatAtomics, "Atomics on double", "What needs no compare-and-swap loop in the kernel."},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT), uintBytes, Group::Atomics, since(2, 0),
     "Alignment in shared memory",
     "The best alignment for atomics shared with the host. Zero means the type's own."},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT), uintBytes, Group::Atomics, since(2, 0),
     "Alignment in global memory", "The best alignment for global atomics. Zero means the type's own."},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT), uintBytes, Group::Atomics, since(2, 0),
     "Alignment in local memory", "The best alignment for local atomics. Zero means the type's own."},
    {"CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT", 0x4032, count, Group::Atomics,
     with("cl_ext_atomic_counters_32 cl_ext_atomic_counters_64"), "Atomic counters",
     "How many hardware counters one kernel can take."},
});

} // namespace

std::span<const PropertyEntry> arithmeticRows() {
    return arithmeticEntries;
}

} // namespace clgauge::rows
