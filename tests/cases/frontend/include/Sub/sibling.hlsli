static const int kSibling = 2;
