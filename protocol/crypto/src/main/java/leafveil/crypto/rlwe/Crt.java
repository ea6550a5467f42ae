package leafveil.crypto.rlwe;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** From residues modulo some primes to the one number below their product that has them. */
public final class Crt {
    private final BigInteger modulus;
    private final List<BigInteger> units;

    public Crt(List<Prime> primes) {
        BigInteger product = primes.stream().map(Prime::big).reduce(BigInteger.ONE, BigInteger::multiply);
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
