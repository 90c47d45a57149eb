// flags: -P
#include "INCLUDE\sub\once.hlsli"
#include "include/../include/Sub/Once.hlsli"
// output matches: ^(?![^]*kOnce[^]*kOnce)[^]*kSibling[^]*kOnce
