#pragma once
#include "sibling.hlsli"
static const int kOnce = 1;
