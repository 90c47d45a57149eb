// What starting any process costs: the floor under the whole-process times.
int main() { return 0; }
