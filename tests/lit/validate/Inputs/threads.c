// Ordinary uses of atomics, volatile accesses and the stack protector.
typedef unsigned long long Wide;
typedef struct Queue {
    unsigned head, tail;
    int items[8];
    char flags, owner;
} Queue;
typedef struct Block {
    int words[5];
} Block;
typedef struct __attribute__((packed)) Packed {
    char tag;
    int word;
    Wide wide;
} Packed;

void use(void *pointer);
int next(int number);
int lock, count;

int try_to_count(void) {
    if (__atomic_exchange_n(&lock, 1, __ATOMIC_ACQUIRE))
        return 0;
    count++;
    __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
    return 1;
}

int pop(Queue *queue, int *item) {
    unsigned head = __atomic_load_n(&queue->head, __ATOMIC_RELAXED);
    if (head == __atomic_load_n(&queue->tail, __ATOMIC_ACQUIRE))
        return 0;
    *item = queue->items[head % 8];
    __atomic_store_n(&queue->head, head + 1, __ATOMIC_RELEASE);
    return 1;
}

void drop(Queue *queue) {
    if (__atomic_fetch_sub(&queue->head, 1, __ATOMIC_RELEASE) == 1) {
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        use(queue);
    }
}

int claim(Queue *queue) {
    queue->owner = 3;
    return __atomic_fetch_or(&queue->flags, 1, __ATOMIC_ACQ_REL) + queue->owner;
}

int forward(Queue *from, Queue *to) {
    to->items[0] = (int)__atomic_load_n(&from->tail, __ATOMIC_ACQUIRE);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    __atomic_store_n(&to->tail, 1, __ATOMIC_RELAXED);
    return 0;
}

int count_in_frame(int start) {
    __atomic_fetch_add(&start, 2, __ATOMIC_SEQ_CST);
    use(&start);
    return __atomic_fetch_add(&start, 3, __ATOMIC_SEQ_CST);
}

void send(volatile Block *to, const Block *from, volatile int *go) {
    *to = *from;
    *go = 1;
}

Wide read_packed(volatile Packed *packed) {
    packed->word = 3;
    return packed->wide;
}

void wipe(int key) {
    volatile char bytes[2];
    bytes[0] = (char)key;
    bytes[0] = 0;
}

void crash_if(volatile int *device, int is_fatal) {
    if (is_fatal) {
        *device = 0;
        __builtin_unreachable();
    }
}

int guarded(int number) {
    if (number < 0)
        return 0;
    char buffer[16];
    use(buffer);
    return number > 5 ? next(number) : buffer[0];
}

int guarded_dynamic(unsigned size) {
    char buffer[(size % 64) + 1];
    use(buffer);
    return buffer[0];
}

int jump(int number) {
    __attribute__((musttail)) return next(number + 1);
}
