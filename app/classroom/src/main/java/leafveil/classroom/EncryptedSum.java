package leafveil.classroom;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import leafveil.crypto.rlwe.Ciphertext;
import leafveil.crypto.rlwe.NoiseReading;
import leafveil.crypto.rlwe.Polynomial;
import leafveil.crypto.rlwe.Ring;
import leafveil.crypto.rlwe.SecretKey;

/**
 * A number under the protocol's encryption, after some arithmetic.
 *
 * @param expected the same arithmetic in the clear
 */
public record EncryptedSum(Operation operation, int expected, int decrypted, int budgetBits) {
    public static final int MESSAGE_BITS = 16;
    public static final int FACTOR = 1001;

    private static final int MULTIPLICATIONS = 10;

    /** What was done last. */
    public enum Operation {
        ENCRYPT,
        ADD,
        MULTIPLY
    }

    /** Encrypts one number, adds the other, and multiplies until well after the noise has won. */
    public static List<EncryptedSum> story(int first, int second) throws IOException {
        SecretKey key = SecretKey.generate();
        List<EncryptedSum> story = new ArrayList<>();
        Ciphertext sum = Ciphertext.read(key.encrypt(constant(first), MESSAGE_BITS));
        story.add(read(Operation.ENCRYPT, first, sum, key));

        sum.addProduct(Ciphertext.read(key.encrypt(constant(second), MESSAGE_BITS)), Polynomial.of(constant(1)));
        story.add(read(Operation.ADD, first + second, sum, key));

        for (int times = 0; times < MULTIPLICATIONS; times++) {
            Ciphertext product = Ciphertext.zero();
            product.addProduct(sum, Polynomial.of(constant(FACTOR)));
            sum = product;
            story.add(read(Operation.MULTIPLY, story.getLast().expected * FACTOR, sum, key));
        }
        return story;
    }

    private static EncryptedSum read(Operation operation, int expected, Ciphertext ciphertext, SecretKey key) {
        NoiseReading reading = NoiseReading.of(ciphertext, key, MESSAGE_BITS);
        return new EncryptedSum(operation, expected % (1 << MESSAGE_BITS), reading.value(), reading.budgetBits());
    }

    private static int[] constant(int value) {
        return Arrays.copyOf(new int[] {value}, Ring.DEGREE);
    }
}
