package leafveil.crypto.ring;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Chinese remaindering: from residues modulo some primes to the number below their product. */
public final class Crt {
    private final BigInteger modulus;
    private final List<BigInteger> units;

    public Crt(List<Modulus> primes) {
        BigInteger product = primes.stream().map(Modulus::big).reduce(BigInteger.ONE, BigInteger::multiply);
        modulus = product;
        units = primes.stream()
                .map(prime -> product.divide(prime.big())
                        .multiply(product.divide(prime.big()).modInverse(prime.big())))
                .toList();
    }

    public BigInteger modulus() {
        return modulus;
    }

    public BigInteger of(IntToDoubleFunction residueOfLimb) {
        return IntStream.range(0, units.size())
                .mapToObj(
                        limb -> units.get(limb).multiply(BigInteger.valueOf((long) residueOfLimb.applyAsDouble(limb))))
                .reduce(BigInteger.ZERO, BigInteger::add)
                .mod(modulus);
    }
}
