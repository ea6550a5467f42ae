package leafveil.crypto.ckks;

import static org.assertj.core.api.Assertions.assertThat;

import leafveil.crypto.ring.Crt;
import leafveil.crypto.ring.Ntt;
import leafveil.models.spec.encoder.CkksModelSpec;
import org.junit.jupiter.api.Test;

class CkksParametersTest {
    @Test
    void everyScaleThatAModelMayAskForStaysWithinTheStandardsModulusAndLeavesALevel() {
        for (int bits = CkksModelSpec.MIN_SCALE_BITS; bits <= CkksModelSpec.MAX_SCALE_BITS; bits++) {
            var parameters = new CkksParameters(bits, 2);
            var all = new Crt(parameters.withSpecial(parameters.base).stream()
                    .map(Ntt::modulus)
                    .toList());

            assertThat(all.modulus().bitLength()).isLessThanOrEqualTo(214);
            assertThat(parameters.levels()).isPositive();
            assertThat(parameters.lowest.modulus().bitLength()).isGreaterThanOrEqualTo(bits + 59);
        }
    }
}
