/* Choosing a GPU, and having none. */
#include <stdlib.h>
#include <string.h>

#include "gpu/vulkan.h"
#include "support/test.h"

TEST(a_software_driver_is_not_taken_for_hardware) {
    zs_error error = {0};
    gpu_device *g = (gpu_device *)gpu_open(false, &error);
    if (g) assert_false(gpu_is_software(g));
    else assert_int_equal(error.code, ZS_ERROR_DEVICE);
    zs_device_close((zs_device *)g);
}

TEST(with_no_driver_asking_for_a_gpu_says_so_and_auto_takes_the_cpu) {
    setenv("VK_DRIVER_FILES", BINARY_DIR "/no-such-driver.json", 1);
    zs_error failure = {0};
    assert_null(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_GPU}, &failure));
    assert_int_equal(failure.code, ZS_ERROR_DEVICE);
    assert_non_null(strstr(failure.message, "no Vulkan driver"));
    zs_device *device = MUST(zs_device_open(&(zs_device_params){.kind = ZS_DEVICE_AUTO}, &error));
    assert_int_equal(zs_device_get_kind(device), ZS_DEVICE_CPU);
    zs_device_close(device);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_software_driver_is_not_taken_for_hardware),
        cmocka_unit_test(with_no_driver_asking_for_a_gpu_says_so_and_auto_takes_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
