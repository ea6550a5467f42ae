package leafveil.crypto;

import java.security.GeneralSecurityException;
import java.security.Provider;
import java.security.Security;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-128 under one key, from the JDK, which runs it on the processor's AES instructions. Not thread-safe. */
public final class Aes {
    public static final int BLOCK_BYTES = 16;

    /** Naming the provider spares a search of all providers for each key. */
    private static final Provider JDK = Security.getProvider("SunJCE");

    private final Cipher cipher;
    private final boolean counter;

    @SuppressWarnings("InsecureCryptoUsage") // ECB is the raw permutation that the garbling hash is defined on.
    private Aes(byte[] key, boolean counter) {
        try {
            cipher = counter
                    ? Cipher.getInstance("AES/CTR/NoPadding", JDK)
                    : Cipher.getInstance("AES/ECB/NoPadding", JDK);
            this.counter = counter;
            rekey(key);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    void rekey(byte[] key) {
        try {
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, "AES"),
                    counter ? new IvParameterSpec(new byte[BLOCK_BYTES]) : null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Encrypts each block alone. */
    public static Aes permutation(byte[] key) {
        return new Aes(key, false);
    }

    /** Counter mode, from zero. */
    static Aes stream(byte[] key) {
        return new Aes(key, true);
    }

    public void encrypt(byte[] in, int length, byte[] out) {
        encrypt(in, length, out, 0);
    }

    void encrypt(byte[] in, int length, byte[] out, int at) {
        try {
            cipher.update(in, 0, length, out, at);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
