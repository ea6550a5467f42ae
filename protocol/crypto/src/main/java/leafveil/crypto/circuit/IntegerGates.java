package leafveil.crypto.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arithmetic on unsigned numbers of equal width, as wires from the least significant up. */
final class IntegerGates<W> {
    private final Gates<W> gates;

    IntegerGates(Gates<W> gates) {
        this.gates = gates;
    }

    /** A public constant. Any wire XOR itself is a zero that both parties know. */
    List<W> constant(long value, int bits, W any) {
        W zero = gates.xor(any, any);
        return IntStream.range(0, bits)
                .mapToObj(bit -> (value >>> bit & 1) == 0 ? zero : gates.not(zero))
                .toList();
    }

    List<W> widened(List<W> number) {
        return Stream.concat(number.stream(), constant(0, 1, number.getFirst()).stream())
                .toList();
    }

    List<W> sum(List<W> a, List<W> b) {
        return shiftedSum(a, b, 0);
    }

    /** The number that two shares stand for, without their guard bits, and shifted right. */
    List<W> reconstruct(List<W> a, List<W> b, int guardBits, int shift) {
        if (gates.paysForDepth()) {
            return shiftedSum(a, b, guardBits + shift);
        }
        List<W> number = shiftedSum(a, b, guardBits);
        gates.reconstructed(number);
        return number.subList(shift, number.size());
    }

    /** Wraps at the numbers' width. */
    List<W> shiftedSum(List<W> a, List<W> b, int shift) {
        return gates.paysForDepth()
                ? IntStream.range(shift, a.size())
                        .mapToObj(new PrefixAdder<>(gates, a, b)::sumBit)
                        .toList()
                : rippleSum(a, b, shift);
    }

    /** One AND gate for each carry. */
    private List<W> rippleSum(List<W> a, List<W> b, int shift) {
        List<W> sum = new ArrayList<>();
        if (shift == 0) {
            sum.add(gates.xor(a.getFirst(), b.getFirst()));
        }
        W carry = gates.and(a.getFirst(), b.getFirst());
        for (int bit = 1; bit < a.size(); bit++) {
            W withCarry = gates.xor(a.get(bit), carry);
            if (bit >= shift) {
                sum.add(gates.xor(withCarry, b.get(bit)));
            }
            if (bit < a.size() - 1) {
                carry = gates.xor(carry, gates.and(withCarry, gates.xor(b.get(bit), carry)));
            }
        }
        return sum;
    }

    /** {@code a - b}, signed and one bit wider. */
    List<W> difference(List<W> a, List<W> b) {
        return complement(sum(complement(widened(a)), widened(b)));
    }

    private List<W> complement(List<W> number) {
        return number.stream().map(gates::not).toList();
    }

    W exceeds(List<W> a, List<W> b) {
        if (gates.paysForDepth()) {
            return new PrefixAdder<>(gates, a, complement(b)).carryInto(a.size());
        }
        // The highest bit in which they differ decides.
        W above = gates.and(a.getFirst(), gates.not(b.getFirst()));
        for (int bit = 1; bit < a.size(); bit++) {
            above = gates.select(gates.xor(a.get(bit), b.get(bit)), a.get(bit), above);
        }
        return above;
    }

    W differs(List<W> a, List<W> b) {
        return gates.any(IntStream.range(0, a.size())
                .mapToObj(bit -> gates.xor(a.get(bit), b.get(bit)))
                .toList());
    }

    List<W> select(W condition, List<W> whenSet, List<W> whenClear) {
        return IntStream.range(0, whenSet.size())
                .mapToObj(bit -> gates.select(condition, whenSet.get(bit), whenClear.get(bit)))
                .toList();
    }

    /** A signed number with its sign flipped, so that unsigned comparisons order it rightly. */
    List<W> ordered(List<W> signed) {
        List<W> ordered = new ArrayList<>(signed);
        ordered.add(gates.not(ordered.removeLast()));
        return ordered;
    }

    /** A signed number's positive part, one bit narrower. */
    List<W> positivePart(List<W> signed) {
        W positive = gates.not(signed.getLast());
        return signed.subList(0, signed.size() - 1).stream()
                .map(bit -> gates.and(positive, bit))
                .toList();
    }

    /** {@code (part << bits) / (whole + 1)}, by long division, where the part is at most the whole. */
    List<W> fraction(List<W> part, List<W> whole, int bits) {
        // Adding the complement subtracts whole + 1, and the top bit is then the sign.
        List<W> complement = complement(widened(whole));
        List<W> quotient = new ArrayList<>();
        List<W> rest = part;
        while (quotient.size() < bits) {
            List<W> doubled = new ArrayList<>(constant(0, 1, rest.getFirst()));
            doubled.addAll(rest);
            List<W> difference = sum(doubled, complement);
            quotient.addFirst(gates.not(difference.getLast()));
            if (quotient.size() < bits) {
                rest = select(quotient.getFirst(), difference.subList(0, part.size()), doubled);
            }
        }
        return quotient;
    }
}
