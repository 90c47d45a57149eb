struct Cut {
#include "absent.hlsli"  // error: cannot find 'absent.hlsli' [include-not-found]
};
