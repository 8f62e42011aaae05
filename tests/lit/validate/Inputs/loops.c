// Ordinary C with loops.
typedef struct Node { struct Node *next; int value; } Node;

int recurse(int n) { return n < 2 ? n : recurse(n - 1) ^ recurse(n - 2); }
int sum(const int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
int length(const Node *n) { int count = 0; for (; n; n = n->next) count++; return count; }
void scale(short *restrict to, const short *restrict from, int n) { while (n--) *to++ = *from++ * 3; }
unsigned crc(unsigned c) { for (int i = 0; i < 8; i++) c = c >> 1 ^ (c & 1 ? 0xedb88320 : 0); return c; }
void grid(char *p, int w, int h) { for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) *p++ = x ^ y; }
