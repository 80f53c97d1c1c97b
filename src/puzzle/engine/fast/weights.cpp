#include "puzzle/engine/fast/appraisal.hpp"

namespace quintet::puzzle::fast {

// These were fitted on random boards of 5x5 to 7x7, by logistic regression: of the boards in a
// beam, the one that led to the solution should have had the lowest score. The beams were then run
// with the new weights, and so on until the solutions got no shorter.
const Weights kWeights{
    .first_step = -25,
    .second_step = -45,
    .later_growth = 28,
    .both_axes = 12,
    .to_rim = 49,
    .misplaced = -49,
    .misplaced_from_rim = -15,
    .misplaced_from_corner = 59,
    .misplaced_far = -19,
    .step_far = 45,
    .off_rim = 3,
    .along_rim = 42,
    .blank_on_rim = 89,
    .blank_step = -10,
    .in_home_line = {246, -28},
    .in_line = {{{{{210, 132, 99, 0, -34, -11, -21},
                   {246, 168, 113, 27, -13, -15, -22},
                   {201, 124, 76, 36, 12, -12, -17}}},
                 {{{80, 39, 26, 0, -31, -23, -32},
                   {116, 64, 42, -9, -22, -24, -38},
                   {77, 30, 8, -2, -5, -32, -39}}},
                 {{{11, -3, -7, 0, -39, -25, -21},
                   {43, 12, 5, -19, -31, -29, -37},
                   {25, -10, -20, -20, -16, -42, -45}}}}},
    .oblique = {{{{{179},
                   {129, 101},
                   {97, 94, 95},
                   {65, 60, 57, 0},
                   {32, 13, -5, -50, -38},
                   {5, -18, -20, -30, -27, -48},
                   {1, -19, -32, -39, -43, -63, -70}}},
                 {{{87},
                   {64, 50},
                   {50, 53, 71},
                   {42, 46, 57, 0},
                   {35, 16, 9, -11, 3},
                   {16, -3, 4, 1, 17, -8},
                   {34, 12, 1, 0, 4, -24, -44}}}}},
};

}  // namespace quintet::puzzle::fast
