// As little as a kernel can do and still prove that it ran. The offset tells the launches of a batch apart.
kernel void touch(global uint* marks, uint salt) {
    const uint index = get_global_offset(0);
    if (get_global_id(0) == index)
        marks[index] = index + salt;
}
