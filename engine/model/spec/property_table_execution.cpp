#include "model/spec/property_table_rows.h"

namespace clgauge::rows {
namespace {

constexpr auto enqueueBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_DEVICE_QUEUE_SUPPORTED), "supported"},
    {CLGAUGE_NAMED(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT), "replaceable default queue"},
});

constexpr auto commandBufferBits = std::to_array<NamedValue>({
    {1, "CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR", "printf"},
    {2, "CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR", "device-side enqueue"},
    {4, "CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR", "simultaneous use"},
    // The registry has dropped this bit, but drivers of earlier revisions set it.
    {8, "CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR", "out-of-order"},
    {16, "CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR", "several queues"},
});

constexpr auto mutableBits = std::to_array<NamedValue>({
    {1, "CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR", "global offset"},
    {2, "CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR", "global size"},
    {4, "CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR", "local size"},
    {8, "CL_MUTABLE_DISPATCH_ARGUMENTS_KHR", "arguments"},
    {16, "CL_MUTABLE_DISPATCH_EXEC_INFO_KHR", "execution info"},
});

constexpr auto kernelKinds = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_EXEC_KERNEL), "OpenCL kernels"},
    {CLGAUGE_NAMED(CL_EXEC_NATIVE_KERNEL), "host functions"},
});

constexpr auto clockScopes = std::to_array<NamedValue>({
    {1, "CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR", "device"},
    {2, "CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR", "work-group"},
    {4, "CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR", "sub-group"},
});

constexpr auto terminationBits = std::to_array<NamedValue>({
    {1, "CL_DEVICE_TERMINATE_CAPABILITY_CONTEXT_KHR", "context"},
});

constexpr auto partitionKinds = std::to_array<NamedValue>({
    {0, "CL_NONE", "none"},
    {CLGAUGE_NAMED(CL_DEVICE_PARTITION_EQUALLY), "equally"},
    {CLGAUGE_NAMED(CL_DEVICE_PARTITION_BY_COUNTS), "by counts"},
    {CLGAUGE_NAMED(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN), "by affinity domain"},
    {0x4052, "CL_DEVICE_PARTITION_BY_NAMES_INTEL", "by names"},
});

constexpr auto affinityBits = std::to_array<NamedValue>({
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_NUMA), "NUMA node"},
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE), "L4 cache"},
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE), "L3 cache"},
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE), "L2 cache"},
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE), "L1 cache"},
    {CLGAUGE_NAMED(CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE), "next that divides"},
});

constexpr auto fissionKinds = std::to_array<NamedValue>({
    {0, "CL_NONE", "none"},
    {0x4050, "CL_DEVICE_PARTITION_EQUALLY_EXT", "equally"},
    {0x4051, "CL_DEVICE_PARTITION_BY_COUNTS_EXT", "by counts"},
    {0x4052, "CL_DEVICE_PARTITION_BY_NAMES_EXT", "by names"},
    {0x4053, "CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT", "by affinity domain"},
});

constexpr auto fissionDomains = std::to_array<NamedValue>({
    {0x1, "CL_AFFINITY_DOMAIN_L1_CACHE_EXT", "L1 cache"},
    {0x2, "CL_AFFINITY_DOMAIN_L2_CACHE_EXT", "L2 cache"},
    {0x3, "CL_AFFINITY_DOMAIN_L3_CACHE_EXT", "L3 cache"},
    {0x4, "CL_AFFINITY_DOMAIN_L4_CACHE_EXT", "L4 cache"},
    {0x10, "CL_AFFINITY_DOMAIN_NUMA_EXT", "NUMA node"},
    {0x100, "CL_AFFINITY_DOMAIN_NEXT_FISSIONABLE_EXT", "next that divides"},
});

constexpr Promise commandBuffers = with("cl_khr_command_buffer");

constexpr auto executionEntries = std::to_array<PropertyEntry>({
    {CLGAUGE_QUERY(CL_DEVICE_QUEUE_PROPERTIES), bits(queueBits), Group::Queues, always, "Queue properties",
     "What a queue may be created with. In-order queues always exist; out-of-order need not overlap "
     "anything."},
    {CLGAUGE_QUERY(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES), bits(queueBits), Group::Queues, since(2, 0),
     "Host queue properties", "The name that OpenCL 2.0 gave to the queue properties."},
    {CLGAUGE_QUERY(CL_DEVICE_PROFILING_TIMER_RESOLUTION),
     {Type::Size, Unit::Time},
     Group::Queues,
     always,
     "Timer resolution",
     "The step of the clock behind event profiling."},
    {CLGAUGE_QUERY(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), bits(enqueueBits), Group::Queues, since(3, 0),
     "Device-side enqueue", "Whether a kernel can launch kernels itself."},
    {CLGAUGE_QUERY(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES), bits(queueBits), Group::Queues, since(2, 0),
     "On-device queue properties", "What a queue that kernels launch into may be created with."},
    {CLGAUGE_QUERY(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), uintBytes, Group::Queues, since(2, 0),
     "Preferred on-device queue size", "The size at which an on-device queue works best."},
    {CLGAUGE_QUERY(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), uintBytes, Group::Queues, since(2, 0),
     "Largest on-device queue", "The most that CL_QUEUE_SIZE may ask for."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_ON_DEVICE_QUEUES), count, Group::Queues, since(2, 0), "On-device queues",
     "How many one context can have. Zero where there are none."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_ON_DEVICE_EVENTS), count, Group::Queues, since(2, 0), "On-device events",
     "How many events an on-device queue can have in use."},
    {"CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR", 0x12A9, bits(commandBufferBits), Group::Queues,
     commandBuffers, "Command buffers", "What a recorded sequence of commands may do."},
    {"CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR", 0x12AA, bits(queueBits), Group::Queues,
     commandBuffers, "Command buffers require", "What a queue must have for commands to be recorded on it."},
    {"CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR", 0x129A, bits(queueBits), Group::Queues,
     withRevision("cl_khr_command_buffer", {0, 9, 6}), "Command buffers allow",
     "What a queue may have for commands to be recorded on it."},
    {"CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR", 0x12AB, count, Group::Queues,
     with("cl_khr_command_buffer_multi_device"), "Command buffer peers",
     "Devices that a command buffer can wait for without the host."},
    {"CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR", 0x12B0, bits(mutableBits), Group::Queues,
     with("cl_khr_command_buffer_mutable_dispatch"), "Changeable after recording",
     "What can be changed in a recorded launch."},

    {CLGAUGE_QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE), size, Group::WorkGroups, always, "Largest work-group",
     "An upper bound for the device. A given kernel may allow fewer work-items."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES),
     {Type::Sizes},
     Group::WorkGroups,
     always,
     "Largest in each dimension",
     "A local size must keep within each of these, and its product within the largest work-group."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), count, Group::WorkGroups, always, "Dimensions",
     "How many dimensions a launch can have."},
    {CLGAUGE_QUERY(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), size, Group::WorkGroups, since(3, 0),
     "Preferred multiple", "Groups of a multiple of this leave no lane idle."},
    {CLGAUGE_QUERY(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT), flag, Group::WorkGroups, since(3, 0),
     "Non-uniform work-groups",
     "Whether the local size need not divide the global size. Needs -cl-std=CL2.0 or later."},
    {CLGAUGE_QUERY(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), flag, Group::WorkGroups, since(3, 0),
     "Collective functions", "Built-in reductions, scans and broadcasts over a work-group."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS), count, Group::WorkGroups, since(2, 1),
     "Sub-groups in a work-group", "The most that one group splits into. Zero where sub-groups are absent."},
    {CLGAUGE_QUERY(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS), flag, Group::WorkGroups, since(2, 1),
     "Independent sub-groups", "Whether one sub-group can wait for another without deadlock."},
    {"CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR", 0x2035, count, Group::WorkGroups,
     with("cl_khr_subgroup_named_barrier"), "Named barriers",
     "Barriers for only some of a work-group's sub-groups."},

    {CLGAUGE_QUERY(CL_DEVICE_EXECUTION_CAPABILITIES), bits(kernelKinds), Group::Execution, always, "Can run",
     "Host functions go through clEnqueueNativeKernel."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_PARAMETER_SIZE), sizeBytes, Group::Execution, always, "Kernel arguments",
     "The most that all arguments of one kernel may take together."},
    {CLGAUGE_QUERY(CL_DEVICE_PRINTF_BUFFER_SIZE), sizeBytes, Group::Execution, since(1, 2), "printf buffer",
     "What a kernel prints beyond this is lost."},
    {CLGAUGE_QUERY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), flag, Group::Execution, since(3, 0),
     "Generic address space", "Whether one pointer type can reach global, local and private memory."},
    {CLGAUGE_QUERY(CL_DEVICE_PIPE_SUPPORT), flag, Group::Execution, since(3, 0), "Pipes",
     "First-in, first-out channels between kernels."},
    {CLGAUGE_QUERY(CL_DEVICE_MAX_PIPE_ARGS), count, Group::Execution, since(2, 0), "Pipe arguments",
     "How many pipes one kernel can take."},
    {CLGAUGE_QUERY(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), count, Group::Execution, since(2, 0),
     "Pipe reservations", "How many a work-item can hold open on one pipe."},
    {CLGAUGE_QUERY(CL_DEVICE_PIPE_MAX_PACKET_SIZE), uintBytes, Group::Execution, since(2, 0),
     "Largest pipe packet", "The size limit of one element of a pipe."},
    {"CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR", 0x1076, bits(clockScopes), Group::Execution,
     with("cl_khr_kernel_clock"), "Clocks in kernels",
     "Within what the readings of a kernel's clock can be compared."},
    {"CL_DEVICE_TERMINATE_CAPABILITY_KHR", 0x2031, bits(terminationBits), Group::Execution,
     with("cl_khr_terminate_context"), "Can terminate",
     "Whether all of a context's pending work can be ended at once."},
    {"CL_DEVICE_TERMINATE_CAPABILITY_KHR_1x", 0x200F, bits(terminationBits), Group::Execution,
     with("cl_khr_terminate_context"), "Can terminate (old query)",
     "The number that this query had in OpenCL 1.x. A driver answers one of the two."},

    {CLGAUGE_QUERY(CL_DEVICE_PARTITION_MAX_SUB_DEVICES), count, Group::Partitioning, since(1, 2),
     "Sub-devices", "Into how many parts the device can be divided."},
    {CLGAUGE_QUERY(CL_DEVICE_PARTITION_PROPERTIES), named(Type::Sizes, partitionKinds), Group::Partitioning,
     since(1, 2), "Ways to divide", "How clCreateSubDevices can share out the compute units."},
    {CLGAUGE_QUERY(CL_DEVICE_PARTITION_AFFINITY_DOMAIN), bits(affinityBits), Group::Partitioning, since(1, 2),
     "Affinity domains", "The caches or memory nodes along which the device can be divided."},
    {"CL_DEVICE_PARTITION_TYPES_EXT", 0x4055, named(Type::Ulongs, fissionKinds), Group::Partitioning,
     with("cl_ext_device_fission"), "Ways to divide (extension)",
     "How the interface from before OpenCL 1.2 can divide the device."},
    {"CL_DEVICE_AFFINITY_DOMAINS_EXT", 0x4056, named(Type::Ulongs, fissionDomains), Group::Partitioning,
     with("cl_ext_device_fission"), "Affinity domains (extension)",
     "The caches or memory nodes that this older interface knows."},
});

} // namespace

std::span<const PropertyEntry> executionRows() {
    return executionEntries;
}

} // namespace clgauge::rows
