package leafveil.crypto.rlwe;

import java.math.BigInteger;

/**
 * What the key's owner finds in a ciphertext that has been neither flooded nor reduced.
 *
 * @param value its first coefficient
 * @param budgetBits how often the noise can still double before decryption fails
 */
public record NoiseReading(int value, int budgetBits) {
    public static NoiseReading of(Ciphertext ciphertext, SecretKey key, int messageBits) {
        double[][] residues = key.phase(ciphertext).intoResidues();
        var crt = new Crt(Ring.PRIMES);
        BigInteger half = Ring.MODULUS.shiftRight(1);
        BigInteger worst = BigInteger.ONE;
        int first = 0;
        for (int i = Ring.DEGREE - 1; i >= 0; i--) {
            int place = i;
            BigInteger[] messageAndRest = crt.of(limb -> residues[limb][place])
                    .shiftLeft(messageBits)
                    .add(half)
                    .divideAndRemainder(Ring.MODULUS);
            first = (int) (messageAndRest[0].longValue() & (1L << messageBits) - 1);
            worst = worst.max(messageAndRest[1].subtract(half).abs());
        }
        return new NoiseReading(first, Math.max(0, half.bitLength() - worst.bitLength()));
    }
}
