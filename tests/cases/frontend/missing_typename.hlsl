template <typename T>
T::Scalar first(T v) { return v.x; }  // error: it needs 'typename' before it [missing-typename]
