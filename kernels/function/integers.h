// The IR's operations on integers and truths, which scene/function/ir.hpp specifies. None is undefined for any operand.
#ifndef ISOMARCH_INTEGERS_H
#define ISOMARCH_INTEGERS_H

#include "kernels/portable.h"

BEGIN_PORTABLE

FUNCTION bool plain_not(bool a) { return !a; }
FUNCTION bool plain_and(bool a, bool b) { return a && b; }
FUNCTION bool plain_or(bool a, bool b) { return a || b; }

FUNCTION uint plain_int_add(uint a, uint b) { return a + b; }
FUNCTION uint plain_int_subtract(uint a, uint b) { return a - b; }
FUNCTION uint plain_int_multiply(uint a, uint b) { return a * b; }
FUNCTION uint plain_uint_divide(uint a, uint b) { return b == 0 ? a : a / b; }
FUNCTION uint plain_int_divide(uint a, uint b) { return b == 0 ? a : b == ~0u ? 0u - a : (uint)((int)a / (int)b); }
FUNCTION uint plain_bit_and(uint a, uint b) { return a & b; }
FUNCTION uint plain_bit_or(uint a, uint b) { return a | b; }
FUNCTION uint plain_bit_xor(uint a, uint b) { return a ^ b; }
FUNCTION uint plain_shift_left(uint a, uint b) { return a << (b & 31u); }
FUNCTION uint plain_int_shift_right(uint a, uint b) { return (uint)((int)a >> (b & 31u)); }
FUNCTION uint plain_uint_shift_right(uint a, uint b) { return a >> (b & 31u); }
FUNCTION bool plain_int_equal(uint a, uint b) { return a == b; }
FUNCTION bool plain_int_less(uint a, uint b) { return (int)a < (int)b; }
FUNCTION bool plain_uint_less(uint a, uint b) { return a < b; }

FUNCTION uint clamp_index(uint index, uint size) { return (int)index < 0 ? 0u : min(index, size - 1u); }

END_PORTABLE

#endif
