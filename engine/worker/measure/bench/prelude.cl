// Stands before every kernel source, after the definitions of its shape.

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)

#define TIMES1(code) code
#define TIMES2(code) code code
#define TIMES4(code) TIMES2(TIMES2(code))
#define TIMES8(code) TIMES2(TIMES4(code))
#define TIMES16(code) TIMES2(TIMES8(code))
#define TIMES32(code) TIMES2(TIMES16(code))
#define TIMES64(code) TIMES2(TIMES32(code))
#define TIMES128(code) TIMES2(TIMES64(code))
#define TIMES256(code) TIMES2(TIMES128(code))
// Unrolls by macro, since not every compiler obeys the pragma.
#define TIMES(count, code) PASTE(TIMES, count)(code)

#define EACH1(f) f(0)
#define EACH2(f) EACH1(f) f(1)
#define EACH3(f) EACH2(f) f(2)
#define EACH4(f) EACH3(f) f(3)
#define EACH6(f) EACH4(f) f(4) f(5)
#define EACH7(f) EACH6(f) f(6)
#define EACH8(f) EACH7(f) f(7)
#define EACH(count, f) PASTE(EACH, count)(f)

// VECTOR(float, 4) is float4, and VECTOR(float, 1) is float.
#define SUFFIX1
#define SUFFIX2 2
#define SUFFIX4 4
#define SUFFIX8 8
#define SUFFIX16 16
#define JOIN(a, b) PASTE(a, b)
#define VECTOR(type, width) JOIN(type, PASTE(SUFFIX, width))

#define FOLD1(v) (v)
#define FOLD2(v) ((v).s0 + (v).s1)
#define FOLD4(v) FOLD2((v).lo + (v).hi)
#define FOLD8(v) FOLD4((v).lo + (v).hi)
#define FOLD16(v) FOLD8((v).lo + (v).hi)
// The sum of a vector's lanes.
#define FOLD(width, v) PASTE(FOLD, width)(v)

// A work-item's first element, where each takes RUN elements that lie TILE apart. GPUs want neighbouring
// work-items at neighbouring addresses (a wide tile); CPUs want each to walk on by itself (a tile of 1).
#define FIRST(item) ((item) / TILE * (TILE * RUN) + (item) % TILE)

#define LOCAL_INDEX (uint)(get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2)))
#define GROUP_INDEX (uint)(get_group_id(0) + get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2)))

// Adds to a Tally. Its slots keep the work-items from queueing up at one address.
#define ADD_TO_TALLY(tally, slot, value) atomic_add((tally) + (slot) % TALLY_SLOTS, value)

// The same with one global access a group. Every work-item of the group must get here. The sum has several
// parts, since AMD's compiler turns an addition at one address into a loop over the lanes, which takes longer
// than the loads that it checks.
#define ADD_GROUP_TO_TALLY(tally, value)                  \
    local union { uint16 all; uint part[16]; } groupSum;  \
    if (LOCAL_INDEX == 0)                                 \
        groupSum.all = 0;                                 \
    barrier(CLK_LOCAL_MEM_FENCE);                         \
    atomic_add(groupSum.part + LOCAL_INDEX % 16, value);  \
    barrier(CLK_LOCAL_MEM_FENCE);                         \
    if (LOCAL_INDEX == 0)                                 \
        ADD_TO_TALLY(tally, GROUP_INDEX, FOLD(16, groupSum.all))

