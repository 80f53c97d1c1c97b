#include <quintet/lane.hpp>

int main() { return quintet::lane::can_transform("RXXLRXRXL", "XRLXXRRLX") ? 0 : 1; }
