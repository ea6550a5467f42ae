package leafveil.classroom.primitives;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import leafveil.crypto.Prg;
import leafveil.crypto.bfv.BfvCiphertext;
import leafveil.crypto.bfv.BfvParameters;
import leafveil.crypto.bfv.BfvSecretKey;
import leafveil.crypto.bfv.NoiseBudget;

/**
 * A number under BFV after some homomorphic operations.
 *
 * @param expected the same arithmetic in the clear
 */
public record EncryptedSum(Operation operation, int expected, int decrypted, int budgetBits) {
    public static final int MESSAGE_BITS = 16;
    public static final int FACTOR = 1001;

    private static final int MULTIPLICATIONS = 7;

    /** What was done last. */
    public enum Operation {
        ENCRYPT,
        ADD,
        MULTIPLY
    }

    /** Encrypts one number, adds the other, and multiplies until well after the noise budget is spent. */
    public static List<EncryptedSum> story(int first, int second) throws IOException {
        BfvSecretKey key = BfvSecretKey.generate();
        List<EncryptedSum> story = new ArrayList<>();
        BfvCiphertext sum = encrypted(first, key);
        story.add(read(Operation.ENCRYPT, first, sum, key));

        sum.addProduct(encrypted(second, key), BfvParameters.plaintext(constant(1)));
        story.add(read(Operation.ADD, first + second, sum, key));

        for (int times = 0; times < MULTIPLICATIONS; times++) {
            BfvCiphertext product = BfvCiphertext.zero();
            product.addProduct(sum, BfvParameters.plaintext(constant(FACTOR)));
            sum = product;
            story.add(read(Operation.MULTIPLY, story.getLast().expected * FACTOR, sum, key));
        }
        return story;
    }

    private static BfvCiphertext encrypted(int value, BfvSecretKey key) throws IOException {
        byte[] seed = Prg.freshSeed();
        return BfvCiphertext.read(key.encrypt(constant(value), MESSAGE_BITS, seed), seed);
    }

    private static EncryptedSum read(Operation operation, int expected, BfvCiphertext ciphertext, BfvSecretKey key) {
        NoiseBudget reading = NoiseBudget.of(ciphertext, key, MESSAGE_BITS);
        return new EncryptedSum(operation, expected % (1 << MESSAGE_BITS), reading.value(), reading.budgetBits());
    }

    private static int[] constant(int value) {
        return Arrays.copyOf(new int[] {value}, BfvParameters.DEGREE);
    }
}
