// flags: -P
#define SAME (1)
#define SAME (1)
#define SIZE 1  // note: the earlier definition is here
#define SIZE 2  // warning: macro 'SIZE' is redefined differently [macro-redefined]
#warning look here  // warning: look here [warning-directive]
#pragma pack_matrix(diagonal)  // warning: [invalid-pack-matrix]
#pragma anything else
#define FIELD(v) v##.x
FIELD(light)  // warning: [invalid-paste]
// output contains: light.x
