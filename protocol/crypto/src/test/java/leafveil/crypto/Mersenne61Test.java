package leafveil.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class Mersenne61Test {
    private static final BigInteger PRIME = BigInteger.valueOf(Mersenne61.PRIME);

    @Property(seed = "1")
    void itAgreesWithBigInteger(@ForAll long low, @ForAll long high, @ForAll int signed) {
        BigInteger a = unsigned(low).mod(PRIME);
        BigInteger b = unsigned(high).mod(PRIME);

        assertThat(List.of(
                        Mersenne61.reduce(low),
                        Mersenne61.reduce(low, high),
                        Mersenne61.of(signed),
                        Mersenne61.add(a.longValue(), b.longValue()),
                        Mersenne61.subtract(a.longValue(), b.longValue()),
                        Mersenne61.multiply(a.longValue(), b.longValue())))
                .isEqualTo(Stream.of(
                                a,
                                unsigned(high).shiftLeft(Long.SIZE).add(unsigned(low)),
                                BigInteger.valueOf(signed),
                                a.add(b),
                                a.subtract(b),
                                a.multiply(b))
                        .map(value -> value.mod(PRIME).longValue())
                        .toList());
    }

    private static BigInteger unsigned(long word) {
        return new BigInteger(Long.toUnsignedString(word));
    }
}
